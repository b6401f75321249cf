# A few steps of a tiny Geo-LLM, to try a set-up.
stage: geo-llm
output_dir: runs/tiny/geo-llm
dataset: runs/corpus
model:
  model_type: llama
  hidden_size: 16
  num_hidden_layers: 1
  num_attention_heads: 2
  intermediate_size: 32
max_steps: 4
per_device_train_batch_size: 4
learning_rate: 1.0e-2
logging_steps: 1
save_steps: 2
