# The recogniser's third round, on the writing of more books. It was run with --data set to the
# folder of the public sets.
stage: recognizer
output_dir: runs/recognizer-books
start_from: shipped
real_share: 0.15
real_crops: 1200
seed: 44
max_steps: 2400
per_device_train_batch_size: 48
per_device_eval_batch_size: 100
learning_rate: 1.0e-3
weight_decay: 0.05
max_grad_norm: 5.0
lr_scheduler_type: linear
warmup_steps: 100
logging_steps: 100
eval_strategy: steps
eval_steps: 1200
save_steps: 500
