"""`python -m geotrace.model_cards`: refresh the cards, and each checkpoint's remote code."""

from pathlib import Path

from geotrace.figure.files import write_whole
from geotrace.model_cards.cards import local_cards, shipped_models
from geotrace.remote_code import add_remote_code

if __name__ == "__main__":
    for folder in shipped_models().values():
        add_remote_code(folder)
    for name, card in local_cards().items():
        write_whole(Path(__file__).with_name(name), card)
        print(name)
