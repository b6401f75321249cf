# The recogniser's first round, on generated crops alone. recognizer.yaml goes on from it.
stage: recognizer
output_dir: runs/recognizer-generated
max_steps: 4000
per_device_train_batch_size: 48
per_device_eval_batch_size: 100
learning_rate: 3.0e-3
weight_decay: 0.05
max_grad_norm: 5.0
lr_scheduler_type: linear
warmup_steps: 150
logging_steps: 100
eval_strategy: steps
eval_steps: 1000
save_steps: 1000
