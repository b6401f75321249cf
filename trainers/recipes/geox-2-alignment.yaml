# The GS-Former inside `geox`, which reads briefs.
stage: alignment
output_dir: runs/gs-former
dataset: runs/captions
encoder: runs/geo-vit
model:
  hidden_size: 64
  num_hidden_layers: 2
  num_attention_heads: 2
  intermediate_size: 128
  query_generator_layers: 1
  sampler_layers: [0, 1]
  projection_size: 64
  matching_stride: 16
  dropout: 0.0
  initializer_range: 0.08
max_length: 40
cache_pictures: true
max_steps: 1900
per_device_train_batch_size: 64
per_device_eval_batch_size: 50
learning_rate: 4.0e-3
muon: true
lr_scheduler_type: cosine
warmup_steps: 30
weight_decay: 0.05
max_eval_rows: 300
eval_strategy: steps
eval_steps: 500
logging_steps: 100
save_steps: 500
save_half: true
