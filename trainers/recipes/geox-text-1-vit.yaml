# The Geo-ViT of geox-text.
stage: geo-vit
output_dir: runs/text/geo-vit
dataset: runs/text/captions
model:
  image_size: 192
  patch_size: 24
  num_channels: 1
  stem_channels: [8, 24, 48, 64]
  hidden_size: 80
  num_hidden_layers: 3
  num_attention_heads: 4
  intermediate_size: 160
  decoder_hidden_size: 32
  decoder_num_hidden_layers: 1
  decoder_num_attention_heads: 2
  decoder_intermediate_size: 64
  initializer_range: 0.08
  mask_ratio: 0.75
  letter_share: 0.96
  joins_weight: 0.3
cache_pictures: true
max_steps: 11000
per_device_train_batch_size: 24
learning_rate: 4.0e-3
muon: true
lr_scheduler_type: linear
warmup_steps: 30
weight_decay: 0.05
max_eval_rows: 240
per_device_eval_batch_size: 24
eval_strategy: steps
eval_steps: 1000
logging_steps: 250
save_steps: 500
save_half: true
