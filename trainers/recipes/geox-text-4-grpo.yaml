# GRPO on geox-text. With fewer problems to a step, the noise of the updates undoes what they gain.
stage: grpo
output_dir: runs/text/geox-grpo
dataset: runs/text/questions
start_from: runs/text/geox
rewards: [program_runs, right_answer]
reward_weights: [0.2, 1.0]
num_generations: 8
per_device_train_batch_size: 64
per_device_eval_batch_size: 64
max_completion_length: 24
gradient_accumulation_steps: 4
max_steps: 100
learning_rate: 6.0e-5
lr_scheduler_type: linear
max_eval_rows: 200
eval_strategy: steps
eval_steps: 100
eval_on_start: true
logging_steps: 10
save_steps: 25
save_half: true
