# A few steps of a tiny Geo-ViT, to try a set-up.
stage: geo-vit
output_dir: runs/tiny/geo-vit
dataset: runs/captions
model:
  image_size: 32
  patch_size: 8
  hidden_size: 16
  num_hidden_layers: 1
  num_attention_heads: 2
  intermediate_size: 32
  decoder_hidden_size: 16
  decoder_num_hidden_layers: 1
  decoder_num_attention_heads: 2
  decoder_intermediate_size: 32
max_steps: 4
per_device_train_batch_size: 4
learning_rate: 1.0e-2
logging_steps: 1
save_steps: 2
