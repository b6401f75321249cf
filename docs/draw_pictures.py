"""Draw the manual's pictures from what the shipped models really give."""

import io
import textwrap
from pathlib import Path

from matplotlib.figure import Figure as Page
from PIL import Image
from transformers import AutoModel, AutoProcessor

import geotrace
import geotrace.hf
from geotrace.exports.pictures import rainbow, redrawn
from geotrace.processing.geox.masks import draw_masks

DOCS = Path(__file__).parent


def draw_result() -> Image.Image:
    path, question = geotrace.example("tangent")
    picture, figure = Image.open(path).convert("RGB"), geotrace.parse(path)
    solution = geotrace.solve(figure, question)
    panels = {
        "A picture": picture,
        "traced stroke by stroke": rainbow(figure, picture),
        "and redrawn, to edit": redrawn(figure, 2),
    }
    page = Page((11, 4.4), dpi=100)
    grid = page.add_gridspec(
        2, 3, height_ratios=(2.4, 1), left=0.02, right=0.98, bottom=0, top=0.92
    )
    for column, (title, image) in enumerate(panels.items()):
        axes = page.add_subplot(grid[0, column], title=title)
        axes.imshow(image)
        axes.set_axis_off()
    steps = [f"{n}. {s.statement}   ({s.reason})" for n, s in enumerate(solution.steps, 1)]
    page.text(0.03, 0.3, f"{question}   {solution.headline}", size=12, weight="bold", va="top")
    page.text(0.03, 0.23, "\n".join(textwrap.fill(step, 130) for step in steps), va="top")
    png = io.BytesIO()
    page.savefig(png)
    return Image.open(png).convert("RGB")


if __name__ == "__main__":
    draw_result().quantize(128).save(DOCS / "result.png")
    folder = DOCS.parent / "checkpoints" / "gs-former"
    model, processor = AutoModel.from_pretrained(folder), AutoProcessor.from_pretrained(folder)
    masks = draw_masks(model, processor.image_processor, geotrace.example().image)
    masks.quantize(64).save(DOCS / "geox-masks.png")
