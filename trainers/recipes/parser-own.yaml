# The shipped parser, fine-tuned on your own figures: add `--figures FOLDER`.
stage: parser
init_from: shipped
output_dir: runs/parser-own
per_device_train_batch_size: 8
max_steps: 300
learning_rate: 0.0005
warmup_steps: 0.05
lr_scheduler_type: linear
max_grad_norm: 10
logging_steps: 25
save_steps: 100
