"""Any of the project's sets as a `datasets` builder, for use without a folder of shards."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import datasets
from datasets.fingerprint import Hasher

from geotrace.dataset_builders.shards import Subset


class SubsetBuilder(datasets.GeneratorBasedBuilder):
    """Generates a subset's rows into the `datasets` cache, or streams them as they are made."""

    def __init__(self, subset: Subset, **options: Any) -> None:
        self.subset = subset
        super().__init__(config_name=f"{subset.name}-{Hasher.hash(subset)}", **options)

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(features=self.subset.features, license="mit")

    def _split_generators(self, dl_manager: Any) -> list[datasets.SplitGenerator]:
        return [
            datasets.SplitGenerator(split, {"split": split})
            for split, size in self.subset.splits.items()
            if size
        ]

    def _generate_examples(self, split: str) -> Iterator[tuple[int, dict[str, Any]]]:
        for index in range(self.subset.splits[split]):
            if row := self.subset.row(split, index):
                yield index, row
