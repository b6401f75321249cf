# One arm of the ruler ablation: a new decoder on the shipped encoder. Set `--rulers` for the arm.
stage: parser
init_from: shipped
freeze_encoder: true
output_dir: runs/parser-ablation
seed: 3
rulers: [4]
sizes: [200, 240]
sp1_share: 0
per_device_train_batch_size: 4
max_steps: 300
learning_rate: 0.008
warmup_steps: 10
lr_scheduler_type: linear
max_grad_norm: 10
logging_steps: 50
save_steps: 100
