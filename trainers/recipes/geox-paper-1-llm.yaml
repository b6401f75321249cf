# Geo-LLM at the size of the GeoX paper, whose corpus has 100 million tokens. Not run at this size.
# Eight processes make the paper's batch of 32.
stage: geo-llm
output_dir: runs/paper/geo-llm
dataset: runs/corpus
sources: [theorem, solution, proof]
start_from: EleutherAI/llemma_7b
max_length: 2048
num_train_epochs: 5
per_device_train_batch_size: 4
learning_rate: 1.0e-6
lr_scheduler_type: cosine
activation_checkpointing: true
eval_strategy: epoch
save_steps: 1000
