# A few steps of a tiny GS-Former, to try a set-up.
stage: alignment
output_dir: runs/tiny/gs-former
dataset: runs/captions
encoder: runs/tiny/geo-vit
model:
  hidden_size: 16
  num_hidden_layers: 2
  num_attention_heads: 2
  intermediate_size: 32
  query_generator_layers: 1
  sampler_layers: [0, 1]
  projection_size: 8
  dropout: 0.0
max_steps: 4
per_device_train_batch_size: 4
learning_rate: 1.0e-2
logging_steps: 1
save_steps: 2
