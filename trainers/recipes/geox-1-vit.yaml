# The Geo-ViT inside `geox`, which reads briefs.
stage: geo-vit
output_dir: runs/geo-vit
dataset: runs/captions
model:
  image_size: 128
  patch_size: 16
  num_channels: 1
  stem_channels: [16, 32, 64]
  hidden_size: 64
  num_hidden_layers: 1
  num_attention_heads: 2
  intermediate_size: 128
  decoder_hidden_size: 32
  decoder_num_hidden_layers: 1
  decoder_num_attention_heads: 2
  decoder_intermediate_size: 64
  initializer_range: 0.08
  mask_ratio: 0.75
  letter_share: 0.875
cache_pictures: true
max_steps: 2400
per_device_train_batch_size: 32
learning_rate: 4.0e-3
muon: true
lr_scheduler_type: cosine
warmup_steps: 30
weight_decay: 0.05
max_eval_rows: 200
eval_strategy: steps
eval_steps: 600
logging_steps: 100
save_steps: 600
save_half: true
