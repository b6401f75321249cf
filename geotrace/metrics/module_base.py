"""The base of the modules for `evaluate.load` whose items have more than two values."""

from __future__ import annotations

from typing import Any, ClassVar

import evaluate


class MetricWithColumns(evaluate.Metric):
    """Lets optional `columns`, of one value for each item, be given batch by batch too.

    `evaluate` requires every feature in every call, so a column that is left out is stored empty.
    Import this module and not the class, or `evaluate.load` takes the class for the metric.
    """

    columns: ClassVar[tuple[str, ...]] = ()

    def add_batch(self, *, predictions: Any = None, references: Any = None, **given: Any) -> None:
        """Add several items."""
        count = len(references)
        for name in self.columns:
            values = [None] * count if given.get(name) is None else given[name]
            if len(values) != count:
                raise ValueError(f"{len(values)} {name} were given for {count} references")
            given[name] = [[] if value is None else self.stored(name, value) for value in values]
        references = [self.stored("references", reference) for reference in references]
        super().add_batch(predictions=predictions, references=references, **given)

    def add(self, *, prediction: Any = None, reference: Any = None, **given: Any) -> None:
        """Add one item."""
        listed = {name: [value] for name, value in given.items()}
        self.add_batch(predictions=[prediction], references=[reference], **listed)

    def compute(self, *, predictions: Any = None, references: Any = None, **given: Any) -> Any:
        """Score the items that were added, and any that are given now."""
        columns = {name: given.pop(name) for name in self.columns if name in given}
        if references is not None:
            self.add_batch(predictions=predictions, references=references, **columns)
        else:
            # Given only now, they are for all the items that were added before.
            given |= {f"all_{name}": values for name, values in columns.items()}
        return super().compute(**given)

    def stored(self, name: str, value: Any) -> Any:
        """One item's value, as its feature takes it."""
        return value
