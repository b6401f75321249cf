# GS-Former at the size of the GeoX paper. Not run at this size.
# Eight processes make the paper's batch of 256, and share their negatives.
stage: alignment
output_dir: runs/paper/gs-former
dataset: runs/captions
encoder: runs/paper/geo-vit
bert: google-bert/bert-base-uncased
model:
  num_queries: 8
  cross_attention_frequency: 1
  query_generator_layers: 2
  sampler_layers: [3, 6, 9]
num_train_epochs: 360
per_device_train_batch_size: 32
learning_rate: 1.0e-4
lr_scheduler_type: cosine_with_min_lr
lr_scheduler_kwargs: {min_lr: 1.0e-5}
weight_decay: 0.05
eval_strategy: epoch
save_steps: 500
