"""Hands the Auto classes over to the geotrace package, which holds the model's code."""

try:
    from geotrace.hf import remote_classes
except ModuleNotFoundError as error:
    if error.name != "geotrace":
        raise
    raise ImportError(
        "This model needs the geotrace package, which is on no index: "
        "run `pip install .` in a clone of its repository."
    ) from error

globals().update(remote_classes(__name__))
