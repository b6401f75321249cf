# A few steps of a tiny GeoX, to try a set-up.
stage: tuning
output_dir: runs/tiny/geox
dataset: runs/programs
gs_former: runs/tiny/gs-former
language_model: runs/tiny/geo-llm
max_steps: 4
per_device_train_batch_size: 4
learning_rate: 1.0e-2
logging_steps: 1
save_steps: 2
