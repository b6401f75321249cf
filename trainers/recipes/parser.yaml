# The first stage of the shipped parser. Add `--geometry3k FOLDER` for the real figures.
stage: parser
output_dir: runs/parser
seed: 1
sizes: [176, 240]
sp1_share: 0
per_device_train_batch_size: 8
max_steps: 2000
learning_rate: 0.006
weight_decay: 0.03
warmup_steps: 40
lr_scheduler_type: linear
max_grad_norm: 10
logging_steps: 50
eval_strategy: steps
eval_steps: 250
save_steps: 250
