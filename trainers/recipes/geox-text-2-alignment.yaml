# The GS-Former of geox-text.
stage: alignment
output_dir: runs/text/gs-former
dataset: runs/text/captions
encoder: runs/text/geo-vit
model:
  hidden_size: 80
  num_hidden_layers: 3
  num_attention_heads: 4
  intermediate_size: 128
  num_queries: 12
  query_generator_layers: 1
  sampler_layers: [0, 1, 2]
  sampler_temperature: 1.0
  sparsity_weight: 0.1
  projection_size: 64
  matching_stride: 16
  caption_weight: 3.0
  dropout: 0.0
  initializer_range: 0.08
max_length: 64
cache_pictures: true
train_sampling_strategy: group_by_length
max_steps: 2400
per_device_train_batch_size: 48
per_device_eval_batch_size: 50
learning_rate: 4.0e-3
muon: true
lr_scheduler_type: linear
warmup_steps: 30
weight_decay: 0.05
max_eval_rows: 300
eval_strategy: steps
eval_steps: 400
logging_steps: 100
save_steps: 200
save_half: true
