# The recogniser's second round, after recognizer-generated.yaml. It was run with
# --data set to the folder of the public sets; without that it sees generated crops alone.
stage: recognizer
output_dir: runs/recognizer
start_from: runs/recognizer-generated
real_share: 0.4
seed: 43
max_steps: 4000
per_device_train_batch_size: 48
per_device_eval_batch_size: 100
learning_rate: 1.5e-3
weight_decay: 0.05
max_grad_norm: 5.0
lr_scheduler_type: linear
warmup_steps: 100
logging_steps: 100
eval_strategy: steps
eval_steps: 2000
save_steps: 500
