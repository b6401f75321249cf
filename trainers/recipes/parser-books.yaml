# The parser's third stage, mostly on figures drawn as worksheets and contests draw them.
# Add `--geometry3k FOLDER` for the real figures.
stage: parser
init_from: shipped
output_dir: runs/parser-books
seed: 3
sizes: [184, 256]
real_share: 0.18
sp1_share: 0.02
worksheet_share: 0.72
per_device_train_batch_size: 8
max_steps: 500
learning_rate: 0.002
weight_decay: 0.03
warmup_steps: 20
lr_scheduler_type: linear
max_grad_norm: 10
logging_steps: 50
save_steps: 50
