"""GeoX's stages: Geo-ViT, Geo-LLM, alignment and instruction tuning."""
