# A short run for a CPU. It teaches SmolVLM the stroke text's form, not yet to trace well.
stage: text-parser
model: HuggingFaceTB/SmolVLM-256M-Instruct
output_dir: runs/text-parser-smolvlm
processor_settings:
  do_image_splitting: false
  size: {longest_edge: 192}
  max_image_size: {longest_edge: 192}
  image_seq_len: 9
data: textbook
train_size: 100
eval_size: 6
ruler: 12
freeze_encoder: true
lora_rank: 8
max_new_tokens: 400
num_train_epochs: 1
per_device_train_batch_size: 1
per_device_eval_batch_size: 1
learning_rate: 1.0e-3
lr_scheduler_type: cosine
warmup_steps: 3
logging_steps: 10
eval_strategy: steps
eval_on_start: true
eval_steps: 50
save_steps: 25
