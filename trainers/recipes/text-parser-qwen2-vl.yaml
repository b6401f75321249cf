# The Slow Perception paper's settings for Qwen2-VL-2B, encoder frozen. Not run at this size: it needs GPUs.
# The paper's batch of 32 is 8 processes with 2 figures each, accumulated twice.
stage: text-parser
model: Qwen/Qwen2-VL-2B-Instruct
output_dir: runs/text-parser-qwen2-vl
data: paper
train_size: 200000
ruler: 4
freeze_encoder: true
num_train_epochs: 2
per_device_train_batch_size: 2
gradient_accumulation_steps: 2
learning_rate: 3.0e-5
lr_scheduler_type: cosine
warmup_steps: 0.003
activation_checkpointing: true
dataloader_num_workers: 4
eval_strategy: steps
eval_steps: 500
save_steps: 500
