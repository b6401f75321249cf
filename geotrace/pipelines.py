"""`pipeline("geometry-parsing")` and `pipeline("geometry-solving")`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

from transformers import Pipeline

from geotrace.errors import ModelError, QuestionError
from geotrace.figure.figure import Figure
from geotrace.modeling.parser_config import SlowPerceptionConfig
from geotrace.modeling.stroke_writer import StrokeWriterConfig
from geotrace.reading import read
from geotrace.solver.solution import Solution
from geotrace.solving import solve


class _GeometryPipeline(Pipeline):
    """Takes one input, or a list, generator or dataset of them, and gives JSON values."""

    _load_processor = True
    _load_tokenizer = _load_image_processor = False
    _load_feature_extractor = _load_video_processor = False
    options: ClassVar[frozenset[str]]

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], ...]:
        options.pop("local_files_only", None)
        if unknown := options.keys() - self.options:
            raise TypeError(f"{self.task} has no option {', '.join(sorted(unknown))}")
        return {}, options, {}

    def __call__(
        self,
        inputs: Any,
        *,
        batch_size: int | None = None,
        num_workers: int | None = None,
        **options: Any,
    ) -> Any:
        # Pictures differ in size, so they are read one by one whatever the batch size.
        def run(item: Any) -> dict[str, Any]:
            return self.run_single(item, {}, settings, {})

        settings = self._forward_params | self._sanitize_parameters(**options)[1]
        if isinstance(inputs, list | tuple):
            return [run(item) for item in inputs]
        return map(run, inputs) if _is_stream(inputs) else run(inputs)

    def postprocess(self, result: Figure | Solution) -> dict[str, Any]:
        return result.to_dict()

    def _parser(self) -> tuple[Any, Any] | None:
        is_parser = isinstance(self.model.config, SlowPerceptionConfig | StrokeWriterConfig)
        return (self.model, self.processor) if is_parser else None


def _is_stream(inputs: Any) -> bool:
    from torch.utils.data import Dataset

    is_table = hasattr(inputs, "column_names") and isinstance(inputs, Iterable)
    return is_table or isinstance(inputs, Iterator | Dataset)


def _is_pair(item: Any) -> bool:
    """Whether this is (picture, question), as `geotrace.example` gives."""
    return isinstance(item, tuple) and len(item) == 2 and isinstance(item[1], str | None)


class GeometryParsingPipeline(_GeometryPipeline):
    """From a picture to what `geotrace parse` prints, which `Figure.from_dict` takes."""

    options = frozenset({"ruler", "crop", "snap"})

    def preprocess(self, item: Any) -> Any:
        return item["image"] if isinstance(item, Mapping) else item

    def _forward(self, image: Any, **options: Any) -> Figure:
        if self._parser() is None:
            raise ModelError(f"{self.model.name_or_path}: not a slow-perception parser")
        return read(image, parser=self._parser(), **options)[0]


class GeometrySolvingPipeline(_GeometryPipeline):
    """From `{"image", "question", "choices", "facts"}` to what `geotrace solve --json` prints.

    Its model is a parser or a GeoX, and the shipped weights stand in for the other.
    """

    options = frozenset(
        {"question", "choices", "facts", "engine", "time_limit", "ruler", "crop"}
    ) | {"reader", "reader_model"}

    def __call__(self, image: Any = None, question: str | None = None, **options: Any) -> Any:  # type: ignore[override]
        if question is not None:
            options["question"] = question
        problem = self.preprocess(image) if _is_pair(image) else image
        return super().__call__(problem, **options)

    def preprocess(self, item: Any) -> dict[str, Any]:
        if _is_pair(item):
            return {"image": item[0], "question": item[1]}
        if not isinstance(item, Mapping):
            return {"image": item}
        if not item.keys() & {"image", "question"}:
            raise QuestionError('a problem needs an "image", a "question" or both')
        return {key: item[key] for key in ("image", "question", "choices", "facts") if key in item}

    def _forward(self, problem: dict[str, Any], **options: Any) -> Solution:
        parser = self._parser()
        geox = None if parser else (self.model, self.processor)
        return solve(parser=parser, geox=geox, **(options | problem))
