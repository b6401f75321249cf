# GeoX tuned on GeoQA at the size of the paper. Not run at this size.
# `dataset` is GeoX's own file for that set. Eight processes make the paper's batch of 64.
stage: tuning
output_dir: runs/paper/geox-geoqa
dataset: data/geoqa/geoqa_train.json
dataset_format: geox-tuning
image_folder: data/geoqa/images
gs_former: runs/paper/gs-former
language_model: runs/paper/geo-llm
num_train_epochs: 100
per_device_train_batch_size: 8
learning_rate: 3.0e-5
lr_scheduler_type: cosine
warmup_steps: 0.05
activation_checkpointing: true
save_steps: 500
