# GRPO on a GeoX that reads the question and the sketch. Run only on a tiny model so far.
stage: grpo
output_dir: runs/geox-grpo
dataset: runs/programs
start_from: runs/tiny/geox
rewards: [program_runs, right_answer]
reward_weights: [0.2, 1.0]
num_generations: 8
per_device_train_batch_size: 32
per_device_eval_batch_size: 32
max_completion_length: 32
max_steps: 200
learning_rate: 3.0e-4
lr_scheduler_type: linear
eval_strategy: steps
eval_steps: 100
eval_on_start: true
logging_steps: 20
save_steps: 100
