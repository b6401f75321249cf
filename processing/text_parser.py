"""What a text parser is shown, in training and in use: the padded picture and an empty prompt."""

from __future__ import annotations

from typing import Any

import transformers
from PIL import Image
from transformers import AutoConfig, AutoProcessor, ProcessorMixin

from geotrace.errors import ModelError
from geotrace.figure.moving import Move

# Stored beside the weights: the ruler that the model was trained with, and its margin.
SETTINGS_FILE, SETTINGS_VERSION = "text_parser.json", 1
# Prompts for models that come with no chat template.
PROMPTS = {
    "GotOcr2Processor": "<|im_start|>user\n<img><imgpad></img>\n<|im_end|><|im_start|>assistant\n",
}


def pad_picture(image: Image.Image, margin: float | None) -> tuple[Image.Image, Move]:
    """The picture on a white square, with this share of the square's side added all round; and
    the move into it. With no margin the picture stays as it is."""
    if margin is None:
        return image.convert("RGB"), Move()
    side = max(image.size) + 2 * round(margin * max(image.size))
    left, top = (side - image.width) // 2, (side - image.height) // 2
    padded = Image.new("RGB", (side, side), "white")
    padded.paste(image, (left, top))
    return padded, Move(dx=left, dy=top)


def picture_prompt(processor: ProcessorMixin) -> str:
    """A user's turn that holds only the picture, up to where the reply begins."""
    if processor.chat_template:
        turn = {"role": "user", "content": [{"type": "image"}]}
        return processor.apply_chat_template([turn], add_generation_prompt=True, tokenize=False)
    name = type(processor).__name__
    if name not in PROMPTS and not hasattr(processor, "image_token"):
        raise ModelError(f"{name} has neither a chat template nor an image token")
    return PROMPTS.get(name) or f"{processor.image_token}\n"


def encode(processor: ProcessorMixin, pictures: list[Image.Image], texts: list[str]) -> Any:
    """A batch of model inputs, one picture to a text, padded on the right."""
    # Processors with a chat template take a list of pictures for each text.
    images = [[picture] for picture in pictures] if processor.chat_template else pictures
    return processor(
        images=images,
        text=texts,
        padding=True,
        padding_side="right",
        add_special_tokens=False,
        return_tensors="pt",
    )


def without_video(processor_class: Any) -> Any:
    """The processor class less its video processor, which needs torchvision. It keeps its name,
    so that what it saves loads anywhere."""
    parts = [part for part in processor_class.get_attributes() if part != "video_processor"]
    members = {"get_attributes": classmethod(lambda cls: parts)}
    return type(processor_class.__name__, (processor_class,), members)


def load_processor(source: str, **settings: Any) -> ProcessorMixin:
    """A model's processor, from a folder or a Hub id."""
    name = ProcessorMixin.get_processor_dict(source)[0].get("processor_class")
    if stored := getattr(transformers, name or "", None):
        return without_video(stored).from_pretrained(source, **settings)
    if usual := transformers.PROCESSOR_MAPPING.get(type(AutoConfig.from_pretrained(source)), None):
        return without_video(usual).from_pretrained(source, **settings)
    return AutoProcessor.from_pretrained(source, **settings)
