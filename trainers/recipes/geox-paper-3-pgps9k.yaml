# GeoX tuned on PGPS9K at the size of the paper. Not run at this size.
# `dataset` is GeoX's own file for that set. Eight processes make the paper's batch of 64.
stage: tuning
output_dir: runs/paper/geox-pgps9k
dataset: data/pgps9k/pgps9k_train.json
dataset_format: geox-tuning
image_folder: data/pgps9k/images
gs_former: runs/paper/gs-former
language_model: runs/paper/geo-llm
num_train_epochs: 45
per_device_train_batch_size: 8
learning_rate: 6.0e-5
lr_scheduler_type: cosine
warmup_steps: 0.05
activation_checkpointing: true
save_steps: 500
