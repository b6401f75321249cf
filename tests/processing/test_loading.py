import io
import shutil
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from geotrace.errors import ImageError
from geotrace.processing.loading import load_image
from geotrace.processing.pdf import PdfFile

CLEAN = Image.new("L", (96, 64), 255)
ImageDraw.Draw(CLEAN).line([(8, 56), (80, 56), (8, 8)], fill=0, width=4)
GREY = np.asarray(CLEAN)


def saved(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def ink_on_nothing(level):
    return Image.merge("LA", [Image.new("L", CLEAN.size, level), ImageOps.invert(CLEAN)])


def turned(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(CLEAN.rotate(90, expand=True), kind, exif=exif)


def with_clear_black_palette_entry():
    image = Image.fromarray((GREY == 0).astype(np.uint8))
    image.putpalette([0, 0, 0, 0, 0, 0])
    return saved(image, transparency=0)


VARIANTS = {
    **{kind: saved(CLEAN, kind) for kind in ("JPEG", "WEBP", "GIF", "BMP", "TIFF")},
    **{mode: saved(CLEAN.convert(mode), "TIFF") for mode in ("1", "P", "CMYK", "RGBA", "I", "F")},
    "CMYK JPEG": saved(CLEAN.convert("CMYK"), "JPEG"),
    "16 bits, grey ink": saved(Image.fromarray(np.maximum(GREY.astype(np.uint16) * 257, 900))),
    "12 bits in 16": saved(Image.fromarray(GREY.astype(np.uint16) * 16), "TIFF"),
    "transparent black": saved(ink_on_nothing(0).convert("RGBA")),
    "transparent palette": with_clear_black_palette_entry(),
    **{f"EXIF {kind}": turned(kind) for kind in ("JPEG", "PNG", "TIFF", "WEBP")},
    "animated": saved(CLEAN, "GIF", save_all=True, append_images=[ImageOps.invert(CLEAN)]),
    "PIL image": CLEAN,
    "opened, with EXIF": Image.open(io.BytesIO(turned("JPEG"))),
    "floats": GREY / 255,
    "booleans": GREY > 0,
    "channels first": np.stack([GREY] * 3).astype(np.int64),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_picture_loads_as_a_viewer_shows_it(name):
    image = load_image(VARIANTS[name])
    assert (image.mode, image.size) == ("RGB", CLEAN.size)
    assert np.abs(np.asarray(image.convert("L"), float) - GREY).mean() < 2


def test_white_ink_on_a_transparent_background_stays_visible():
    assert np.array_equal(load_image(saved(ink_on_nothing(255))).convert("L"), 255 - GREY)


def test_clear_corners_of_a_dark_screenshot_take_its_colour():
    screenshot = ImageOps.invert(CLEAN).convert("RGBA")
    screenshot.putpixel((0, 0), (255, 255, 255, 0))
    assert load_image(screenshot).getpixel((0, 0)) == (0, 0, 0)


def test_the_content_counts_and_not_the_extension(tmp_path):
    (tmp_path / "scan.JPG").write_bytes(saved(CLEAN))
    assert np.array_equal(load_image(tmp_path / "scan.JPG").convert("L"), GREY)


def claiming(side):
    """A PNG whose header promises far more pixels than it holds."""
    png = saved(CLEAN)
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


REFUSED = {
    "empty": (b"", "the file is empty"),
    "text": (b"dear diary", "not an image"),
    "PDF": (b"%PDF-1.7", "the PDF is truncated or damaged"),
    "PostScript": (saved(CLEAN, "EPS"), "PostScript"),
    "SVG": (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "an SVG drawing"),
    "HEIC": (b"\0\0\0\x18ftypheic\0\0\0\0", "truncated or damaged"),
    "header only": (saved(CLEAN)[:20], "truncated"),
    "just too large": (claiming(10_001), "100 million pixels"),
    "far too large": (claiming(60_000), "100 million pixels"),
    **{
        f"half a {kind}": (saved(CLEAN, kind)[: len(saved(CLEAN, kind)) // 2], "truncated")
        for kind in ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
    },
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(name, tmp_path):
    content, cause = REFUSED[name]
    (tmp_path / "scan.png").write_bytes(content)
    with pytest.raises(ImageError, match=f"scan.png: .*{cause}"):
        load_image(tmp_path / "scan.png")


@pytest.mark.parametrize(
    "source, cause",
    [("nowhere.png", "no such file"), (".", "a folder"), (np.zeros(5), "shape"), (7, "not int")],
)
def test_what_is_no_picture_is_refused(source, cause):
    with pytest.raises(ImageError, match=cause):
        load_image(source)


def test_a_heic_photo_is_opened_upright():
    """It is stored on its side, and shows 96 by 64 pixels with a red top left corner."""
    image = load_image(Path(__file__).parent / "fixtures" / "turned.heic")
    assert image.size == (96, 64)
    assert image.getpixel((10, 10)) == pytest.approx((200, 0, 0), abs=12)


def test_a_pdf_is_rendered_at_200_dots_to_the_inch_within_limits():
    def size(resolution):
        return load_image(saved(CLEAN, "PDF", resolution=resolution)).size

    assert size(16) == pytest.approx((1200, 800), abs=1)
    assert (max(size(0.5)), max(size(600))) == pytest.approx((4000, 800), abs=1)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_text_layer_of_a_pdf_from_tex_has_whole_names_and_signs(tmp_path):
    line = r"If $PQS$ and $TVW$ are as in PART I, is $PQ \cong VY$ or $a \ne b$?"
    source = rf"\documentclass[12pt]{{article}}\begin{{document}}{line}\end{{document}}"
    (tmp_path / "sheet.tex").write_text(source)
    subprocess.run(["pdflatex", "-halt-on-error", "sheet.tex"], cwd=tmp_path, capture_output=True)
    with (tmp_path / "sheet.pdf").open("rb") as file:
        letters = PdfFile(file, "sheet.pdf").page(0)[1]
    text = "".join(" " * letter.spaced + letter.text for letter in letters)
    assert "If PQS and TVW are as in PART I, is PQ ≅ VY or a ≠ b?" in text
