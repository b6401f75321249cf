"""The word-level tokenizer of models that are trained from nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from tokenizers import Regex, Tokenizer, models, pre_tokenizers, processors
from transformers import PreTrainedTokenizerFast

SPECIAL = {"pad_token": "<pad>", "unk_token": "<unk>", "bos_token": "<s>", "eos_token": "</s>"}


def word_tokenizer(
    texts: Iterable[str], min_count: int = 1, enclose: bool = False
) -> PreTrainedTokenizerFast:
    """A tokenizer of the words that the texts use at least `min_count` times.

    With `enclose` it puts each text between a start and an end token, as BERT's does.

    >>> word_tokenizer(["Find x, if x = 0.5."]).tokenize("Find y, if x = 0.5.")
    ['Find', '<unk>', ',', 'if', 'x', '=', '0.5', '.']
    """
    splitter = pre_tokenizers.Sequence(
        [
            pre_tokenizers.WhitespaceSplit(),
            pre_tokenizers.Split(Regex(r"[,;:?]|\.(?!\d)"), "isolated"),
        ]
    )
    counts = Counter(word for text in texts for word, _ in splitter.pre_tokenize_str(text))
    common = sorted(word for word, count in counts.items() if count >= min_count)
    words = dict.fromkeys([*SPECIAL.values(), *common])
    vocabulary = {word: index for index, word in enumerate(words)}
    core = Tokenizer(models.WordLevel(vocabulary, SPECIAL["unk_token"]))
    core.pre_tokenizer = splitter
    if enclose:
        ends = [(word, vocabulary[word]) for word in ("<s>", "</s>")]
        core.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=ends)
    return PreTrainedTokenizerFast(tokenizer_object=core, **SPECIAL)
