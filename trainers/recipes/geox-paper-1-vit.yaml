# Geo-ViT at the size of the GeoX paper. Not run at this size.
# Eight processes make the paper's batch of 256.
stage: geo-vit
output_dir: runs/paper/geo-vit
dataset: runs/diagrams
start_from: facebook/vit-mae-base
num_train_epochs: 800
per_device_train_batch_size: 32
learning_rate: 6.4e-5
lr_scheduler_type: cosine
warmup_steps: 0.05
weight_decay: 0.05
dataloader_num_workers: 4
eval_strategy: epoch
save_steps: 2000
