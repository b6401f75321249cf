"""Open a picture, however it was saved, as the RGB image that a viewer would show."""

from __future__ import annotations

import io
import os
import warnings
from typing import IO, Any, TypeAlias

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from geotrace.errors import ImageError

ImageSource: TypeAlias = "str | os.PathLike[str] | bytes | Image.Image | np.ndarray"

MAX_PIXELS = 100_000_000
# Only raster decoders: Pillow would hand a PostScript file to Ghostscript.
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "PPM", "JPEG2000")
SUFFIXES = frozenset(
    {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif", ".jp2"}
    | {".pbm", ".pgm", ".ppm"}
)
# What a file that cannot be opened is, by a mark in its first bytes.
SIGNATURES = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"WEBPVP8", b"II*\0", b"MM\0*"): (
        "the image is truncated or damaged"
    ),
    (b"%PDF-",): "a PDF, not an image; save the page as PNG first",
    (b"%!PS",): "a PostScript file, not an image; save it as PNG first",
    (b"ftyphei", b"ftypmif1"): "a HEIC photo, which cannot be read; save it as JPEG first",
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


def load_image(source: ImageSource) -> Image.Image:
    """An upright, opaque RGB image from a path, a file's bytes, a PIL image or an array.

    >>> load_image(np.ones((20, 30))).getpixel((0, 0))
    (255, 255, 255)
    """
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        if name.startswith(("http://", "https://")):
            raise ImageError(f"{name}: a web address, not a file; download the picture first")
        if os.path.isdir(name):
            raise ImageError(f"{name}: a folder, not an image")
        try:
            with open(name, "rb") as file:
                return _decode(file if file.seekable() else io.BytesIO(file.read()), name)
        except FileNotFoundError:
            raise ImageError(f"{name}: no such file") from None
        except (OSError, ValueError) as error:
            raise ImageError(f"{name}: {getattr(error, 'strerror', None) or error}") from error
    if isinstance(source, bytes | bytearray | memoryview):
        return _decode(io.BytesIO(source), "picture")
    if isinstance(source, Image.Image):
        return _as_shown(source, "picture")
    if hasattr(source, "__array__"):
        return _as_shown(_from_array(np.asarray(source)), "array")
    raise ImageError(
        f"a picture is a path, bytes, a PIL image or an array, not {type(source).__name__}"
    )


def _decode(file: IO[bytes], name: str) -> Image.Image:
    head = file.read(512)
    if not head:
        raise ImageError(f"{name}: the file is empty")
    file.seek(0)
    Image.init()
    with warnings.catch_warnings():
        # Pillow warns of sizes within our limit, and of damaged metadata that we do not need.
        warnings.simplefilter("ignore")
        try:
            image = Image.open(file, formats=[kind for kind in FORMATS if kind in Image.OPEN])
        except Image.DecompressionBombError as error:
            raise _too_large(name) from error
        except UnidentifiedImageError as error:
            causes = (cause for marks, cause in SIGNATURES.items() if any(m in head for m in marks))
            cause = next(causes, "not an image; use PNG, JPEG, WebP, GIF, BMP or TIFF")
            raise ImageError(f"{name}: {cause}") from error
        except (OSError, ValueError) as error:
            raise ImageError(f"{name}: the image is truncated or damaged") from error
        return _as_shown(image, name)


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
        return ImageOps.exif_transpose(image)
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
