# The shipped GS-Former. Unlike the paper's, its encoder goes on learning.
stage: alignment
output_dir: runs/gs-former
dataset: runs/captions
encoder: runs/geo-vit
freeze_encoder: false
model:
  hidden_size: 64
  num_hidden_layers: 2
  num_attention_heads: 2
  intermediate_size: 128
  query_generator_layers: 1
  sampler_layers: [0, 1]
  projection_size: 64
  matching_stride: 8
  dropout: 0.0
  initializer_range: 0.08
max_length: 48
max_shift: 3
cache_pictures: true
max_steps: 1500
per_device_train_batch_size: 32
per_device_eval_batch_size: 50
learning_rate: 2.0e-3
muon: true
lr_scheduler_type: cosine
warmup_steps: 30
weight_decay: 0.05
max_eval_rows: 200
eval_strategy: steps
eval_steps: 250
logging_steps: 50
save_steps: 250
save_half: true
