"""Read plane-geometry figures and solve problems about them.

>>> import geotrace
>>> geotrace.run_program("g_minus C_3 N_0 g_half V_0", [50])
65.0
"""

from geotrace.errors import GeotraceError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from geotrace.examples import example
    from geotrace.figure.figure import Figure
    from geotrace.reading import parse
    from geotrace.shipped import checkpoint, metric
    from geotrace.solver.solution import Solution
    from geotrace.solving import run_program, solve
    from geotrace.varying import vary

__all__ = [
    "Figure",
    "GeotraceError",
    "Solution",
    "checkpoint",
    "example",
    "metric",
    "parse",
    "run_program",
    "solve",
    "vary",
]

# Each name is imported when it is first used, so that `import geotrace` costs nothing.
_HOMES = {
    "Figure": "figure.figure",
    "Solution": "solver.solution",
    "checkpoint": "shipped",
    "example": "examples",
    "metric": "shipped",
    "parse": "reading",
    "run_program": "solving",
    "solve": "solving",
    "vary": "varying",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module, metadata

        if name == "__version__":
            return metadata.version("geotrace")
        if name not in _HOMES:
            raise AttributeError(f"module 'geotrace' has no attribute {name!r}")
        return getattr(import_module(f"geotrace.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
