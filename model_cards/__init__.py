"""Cards filled from measured results, and the release to the Hugging Face Hub."""
