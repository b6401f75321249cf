# The second stage of the shipped parser: larger pictures, and SP-1's own figures among them.
# Add `--geometry3k FOLDER --formalgeo ZIP --formalgeo_parses FILE` for the real figures.
stage: parser
init_from: runs/parser
output_dir: runs/parser-refine
seed: 2
sizes: [184, 264]
real_share: 0.36
model_labelled_share: 0.14
sp1_share: 0.03
per_device_train_batch_size: 8
max_steps: 4200
learning_rate: 0.0045
weight_decay: 0.03
warmup_steps: 40
lr_scheduler_type: linear
max_grad_norm: 10
logging_steps: 50
eval_strategy: steps
eval_steps: 600
save_steps: 100
