"""The tools of `geotrace mcp`. An agent reads their docstrings. None of them writes a file."""

import base64
import binascii
import functools
import threading
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from mcp.server.mcpserver import Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import BlobResourceContents, EmbeddedResource, ToolAnnotations

import geotrace
from geotrace.errors import GeotraceError
from geotrace.exports.formats import find_format
from geotrace.figure.figure import Figure
from geotrace.reading import read
from geotrace.restating.prompt import notation

INSTRUCTIONS = """\
geotrace reads pictures of plane-geometry figures, and solves and proves things about them.
An `image` is the path of a file on this machine, or a data: URI. A `figure` is what `parse` gave,
corrected if need be. Trust an answer only if its status is `verified` or `proved`, and check its
`facts` against the problem, since a number in a picture can be misread. If some words are not
understood, state them as `facts`; the resource geotrace:facts lists the kinds.
"""
# The models are shared, so calls take turns.
_TURN = threading.Lock()


def parse(image: str, crop: list[float] | None = None) -> dict[str, Any]:
    """Read the figure in a picture: its points, lines, circles, labels and measures.

    Gives the `figure`, for the other tools, and a short `sketch` of it in words. `crop` is left,
    top, right and bottom in pixels.
    """
    figure = geotrace.parse(_picture(image), crop=crop)
    return {"sketch": figure.to_sketch(), "figure": figure.to_dict()}


def solve(
    question: str | None = None,
    image: str | None = None,
    figure: dict[str, Any] | None = None,
    facts: list[str] | None = None,
    choices: list[float | str] | None = None,
    time_limit: float = 10.0,
) -> dict[str, Any]:
    """Answer a question ("Find AC.") or prove a claim ("Prove that AB = CD."), with steps.

    The problem may be in words alone, or have an `image` or a `figure`. Each of `facts`, such as
    "AB = 6" or "AB ⊥ BC", adds to it or corrects what was read. With no question, it is read from
    the picture. If the status is not `verified` or `proved`, `reason` says why.
    """
    source = _source(image, figure)
    settings: dict[str, Any] = {"facts": facts or (), "choices": choices, "time_limit": time_limit}
    return geotrace.solve(source, question, **settings).to_dict()


def run_program(program: str, numbers: list[float | str] | None = None) -> dict[str, float]:
    """Run a solution program in the language of GeoQA or of PGPS9K on a problem's numbers.

    "g_minus C_3 N_0 g_half V_0" on [50] gives 65; "Sum N0 N1 C180 Get x" on ["3x", "8x+15"], 15.
    """
    return {"answer": geotrace.run_program(program, numbers or ())}


def draw(
    image: str | None = None, figure: dict[str, Any] | None = None, format: str = "svg"
) -> Any:
    """Redraw a picture's figure, or a `figure`, as an editable drawing or as a picture.

    `format` is svg, tikz, tex, ggb (GeoGebra), png, or overlay, which shows it over the picture.
    """
    kind, source = find_format(format), _source(image, figure)
    if source is None:
        raise GeotraceError("give an image or a figure to draw")
    drawn, picture = read(source)
    content = drawn.export(format, original=picture)
    if isinstance(content, str):
        return content
    if kind.suffix in (".png", ".gif"):
        return Image(data=content, format=kind.suffix[1:])
    blob = base64.b64encode(content).decode()
    file = BlobResourceContents(uri=f"geotrace:figure{kind.suffix}", blob=blob)
    return EmbeddedResource(type="resource", resource=file)


def _source(image: str | None, figure: dict[str, Any] | None) -> str | bytes | Figure | None:
    if image and figure:
        raise GeotraceError("give an image or a figure, and not both")
    if figure:
        return Figure.from_dict(figure)
    return _picture(image) if image else None


def _picture(image: str) -> str | bytes:
    if not image.startswith("data:"):
        return image
    try:
        return base64.b64decode(image.partition(";base64,")[2])
    except (binascii.Error, ValueError):
        raise GeotraceError("the image's data: URI is not in base64") from None


def _served(tool: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(tool)
    def call(**arguments: Any) -> Any:
        with _TURN:
            try:
                return tool(**arguments)
            except GeotraceError as error:
                raise ToolError(str(error)) from None

    return call


def build_server() -> MCPServer:
    server: MCPServer = MCPServer(
        "geotrace", instructions=INSTRUCTIONS, version=version("geotrace"), log_level="WARNING"
    )
    harmless = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    for tool in (parse, solve, run_program, draw):
        server.add_tool(_served(tool), annotations=harmless, structured_output=tool is not draw)
    server.resource("geotrace:facts", name="facts", description="How facts are written.")(notation)
    return server
