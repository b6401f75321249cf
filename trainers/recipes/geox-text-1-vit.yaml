# The Geo-ViT of geox-text.
stage: geo-vit
output_dir: runs/text/geo-vit
dataset: runs/text/captions
model:
  image_size: 192
  patch_size: 24
  num_channels: 1
  stem_channels: [12, 24, 64]
  hidden_size: 80
  num_hidden_layers: 2
  num_attention_heads: 4
  intermediate_size: 128
  decoder_hidden_size: 32
  decoder_num_hidden_layers: 1
  decoder_num_attention_heads: 2
  decoder_intermediate_size: 64
  initializer_range: 0.08
  mask_ratio: 0.75
  letter_share: 0.95
  joins_weight: 0.2
cache_pictures: true
max_steps: 3600
per_device_train_batch_size: 17
learning_rate: 4.0e-3
muon: true
lr_scheduler_type: linear
warmup_steps: 30
weight_decay: 0.05
max_eval_rows: 170
per_device_eval_batch_size: 17
eval_strategy: steps
eval_steps: 600
logging_steps: 100
save_steps: 300
save_half: true
