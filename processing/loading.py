"""Open a picture or a page, however it was saved, as the RGB image that a viewer would show."""

from __future__ import annotations

import contextlib
import io
import os
import warnings
from collections.abc import Generator, Iterator
from typing import IO, Any, NamedTuple, TypeAlias

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from geotrace.errors import ImageError
from geotrace.processing.pdf import Letter, PdfFile

ImageSource: TypeAlias = "str | os.PathLike[str] | bytes | Image.Image | np.ndarray"

MAX_PIXELS = 100_000_000
# Only raster decoders: Pillow would hand a PostScript file to Ghostscript.
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "PPM", "JPEG2000", "HEIF")
SUFFIXES = frozenset(
    {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif", ".jp2"}
    | {".pbm", ".pgm", ".ppm", ".heic", ".heif", ".pdf"}
)
HEIF_BRANDS = (b"ftyphe", b"ftypmif1", b"ftypmsf1")
# What a file that cannot be opened is, by a mark in its first bytes.
SIGNATURES = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"WEBPVP8", b"II*\0", b"MM\0*", *HEIF_BRANDS): (
        "the image is truncated or damaged"
    ),
    (b"%!PS",): "a PostScript file, not an image; save it as PNG first",
    (b"<html", b"<!DOCTYPE html", b"<!doctype html"): "a web page, not an image",
    (b"<svg",): "an SVG drawing, not a raster image; save it as PNG first",
    (b"PK\3\4",): "a zip archive or an office document, not an image",
}
# The value of white in pictures of floats, and of 8, 10, 12, 14 and 16 bits.
FULL_SCALES = (1.0, 255.0, 1023.0, 4095.0, 16383.0, 65535.0)
# Grey levels out of 255: paper is dark below the first, and ink shows on white below the second.
DARK_PAPER = 80
SHOWS_ON_WHITE = 200
# Outlines round white fills are at least this share of a drawing's opaque pixels.
MIN_OUTLINE_SHARE = 0.01


class LoadedPage(NamedTuple):
    """A page's picture, its text layer if it has one, and how many pages its file has."""

    image: Image.Image
    letters: tuple[Letter, ...] = ()
    of: int = 1


def load_image(source: ImageSource) -> Image.Image:
    """An upright, opaque RGB image from a path, a file's bytes, a PIL image or an array.

    >>> load_image(np.ones((20, 30))).getpixel((0, 0))
    (255, 255, 255)
    """
    return first_page(source).image


def first_page(source: ImageSource, skip: int = 0) -> LoadedPage:
    with contextlib.closing(load_pages(source, skip)) as pages:
        return next(pages)


def load_pages(source: ImageSource, skip: int = 0) -> Generator[LoadedPage, None, None]:
    """The pages of a PDF or a TIFF, one at a time. Any other picture is one page.

    The first `skip` are passed over, but never the last.
    """
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        if name.startswith(("http://", "https://")):
            raise ImageError(f"{name}: a web address, not a file; download the picture first")
        if os.path.isdir(name):
            raise ImageError(f"{name}: a folder, not an image")
        try:
            with open(name, "rb") as file:
                yield from _decode(file if file.seekable() else io.BytesIO(file.read()), name, skip)
        except FileNotFoundError:
            raise ImageError(f"{name}: no such file") from None
        except (OSError, ValueError) as error:
            raise ImageError(f"{name}: {getattr(error, 'strerror', None) or error}") from error
    elif isinstance(source, bytes | bytearray | memoryview):
        yield from _decode(io.BytesIO(source), "picture", skip)
    elif isinstance(source, Image.Image):
        yield LoadedPage(_as_shown(source, "picture"))
    elif hasattr(source, "__array__"):
        yield LoadedPage(_as_shown(_from_array(np.asarray(source)), "array"))
    else:
        raise ImageError(
            f"a picture is a path, bytes, a PIL image or an array, not {type(source).__name__}"
        )


def _decode(file: IO[bytes], name: str, skip: int) -> Iterator[LoadedPage]:
    head = file.read(512)
    if not head:
        raise ImageError(f"{name}: the file is empty")
    file.seek(0)
    if head.lstrip(b"\xef\xbb\xbf\0 \t\r\n").startswith(b"%PDF-"):
        with contextlib.closing(PdfFile(file, name)) as pdf:
            for index in range(pdf.count)[min(skip, pdf.count - 1) :]:
                yield LoadedPage(*pdf.page(index), pdf.count)
        return
    with _quietly(name, head):
        image = _open(file, head)
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    for index in range(min(skip, count - 1), count):
        with _quietly(name, head):
            if index:
                image.seek(index)
            shown = _as_shown(image, name)
        yield LoadedPage(shown, of=count)


def _open(file: IO[bytes], head: bytes) -> Image.Image:
    if head[4:].startswith(HEIF_BRANDS):
        from pi_heif import register_heif_opener

        register_heif_opener()
    Image.init()
    return Image.open(file, formats=[kind for kind in FORMATS if kind in Image.OPEN])


@contextlib.contextmanager
def _quietly(name: str, head: bytes) -> Iterator[None]:
    """Pillow's errors as ours. It warns of sizes within our limit, and of damaged metadata that we
    do not need."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError as error:
        raise _too_large(name) from error
    except UnidentifiedImageError as error:
        causes = (cause for marks, cause in SIGNATURES.items() if any(m in head for m in marks))
        cause = next(causes, "not an image; use PNG, JPEG, WebP, HEIC, GIF, BMP, TIFF or PDF")
        raise ImageError(f"{name}: {cause}") from error
    except (OSError, ValueError, EOFError, SyntaxError, TypeError, RuntimeError) as error:
        raise ImageError(f"{name}: the image is truncated or damaged") from error


def _too_large(name: str) -> ImageError:
    return ImageError(
        f"{name}: larger than the limit of {MAX_PIXELS // 10**6} million pixels; scale it down"
    )


def _as_shown(image: Image.Image, name: str) -> Image.Image:
    if image.width * image.height > MAX_PIXELS:
        raise _too_large(name)
    if 0 in image.size:
        raise ImageError(f"{name}: the image has no pixels")
    try:
        image.load()
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise ImageError(f"{name}: the image is truncated or damaged") from error
    image = _upright(image)
    if image.mode.startswith(("I", "F")):
        image = _from_deep_grey(image)
    shown = _flatten(image.convert("RGBA")) if image.has_transparency_data else image.convert("RGB")
    shown.info = {}
    return shown


def _upright(image: Image.Image) -> Image.Image:
    try:
        is_turned = image.getexif().get(ExifTags.Base.Orientation, 1) != 1
        return ImageOps.exif_transpose(image) if is_turned else image
    except (SyntaxError, ValueError, TypeError, OSError):
        return image  # a viewer ignores EXIF data that it cannot read


def _from_deep_grey(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips at 255, which turns a 16-bit scan white."""
    levels = np.asarray(image)
    grey = Image.fromarray(_eight_bits(levels))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(levels != image.info["transparency"]))
    return grey


def _eight_bits(levels: np.ndarray) -> np.ndarray:
    if levels.dtype == np.uint8:
        return levels
    values = np.nan_to_num(levels.astype(np.float32), copy=False, posinf=0.0)
    peak = float(values.max())
    # Resampling overshoots white a little.
    white = next((scale for scale in FULL_SCALES if peak <= 1.2 * scale), peak)
    return np.rint(np.clip(values, 0, white) * (255 / white)).astype(np.uint8)


def _from_array(array: np.ndarray[Any, Any]) -> Image.Image:
    if array.ndim == 3 and array.shape[0] <= 4 < array.shape[2]:
        array = np.moveaxis(array, 0, 2)
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[:, :, 0]
    shaped = array.ndim == 2 or (array.ndim == 3 and array.shape[2] <= 4)
    if not shaped or array.size == 0 or array.dtype.kind not in "buif":
        raise ImageError(
            f"array: shape {array.shape} of {array.dtype} is no picture; "
            "give numbers as height × width, or height × width × channels"
        )
    if array.shape[0] * array.shape[1] > MAX_PIXELS:
        raise _too_large("array")
    return Image.fromarray(np.ascontiguousarray(_eight_bits(array)))


def _flatten(image: Image.Image) -> Image.Image:
    """Lay a picture with transparency on paper against which its ink shows."""
    opaque = image.getchannel("A").point(lambda alpha: 255 if alpha >= 128 else 0)
    below = np.cumsum(image.convert("L").histogram(opaque))
    if below[-1] > image.width * image.height / 2:
        median = int(np.searchsorted(below, below[-1] / 2))
        level = median if median < DARK_PAPER else 255
    else:
        level = 0 if below[SHOWS_ON_WHITE] < MIN_OUTLINE_SHARE * below[-1] else 255
    paper = Image.new("RGB", image.size, (level,) * 3)
    paper.paste(image, mask=image)
    return paper
