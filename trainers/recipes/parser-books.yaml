# A third stage for the parser, mostly on figures drawn as worksheets and contests draw them. It
# takes about four hours of one core; the shipped parser has not had it.
# Add `--geometry3k FOLDER --formalgeo ZIP --formalgeo_parses FILE` for the real figures.
stage: parser
init_from: shipped
output_dir: runs/parser-books
seed: 3
sizes: [184, 256]
real_share: 0.18
model_labelled_share: 0.08
sp1_share: 0.02
worksheet_share: 0.72
per_device_train_batch_size: 8
max_steps: 14000
learning_rate: 0.003
weight_decay: 0.03
warmup_steps: 100
lr_scheduler_type: linear
max_grad_norm: 10
logging_steps: 50
eval_strategy: steps
eval_steps: 2000
save_steps: 100
