"""Turns the dark shape of a picture into the cells of a maze."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps

from xlmaze.errors import FileError, LimitError, OptionError
from xlmaze.model import components
from xlmaze.model.arrays import Mask

# Less difference than this between its darkest and lightest greys, and a picture is one tone.
_CONTRAST = 32
_MID_GREY = 128


def shape_of(picture: bytes, size: tuple[int, int]) -> tuple[Mask, int]:
    """The largest dark piece, scaled to fit `size`; and how many cells other pieces had."""
    grey = _greys(picture)
    levels = np.asarray(grey)
    darkest, lightest = int(levels.min()), int(levels.max())
    threshold = (darkest + lightest) / 2 if lightest - darkest > _CONTRAST else _MID_GREY
    dark = grey.point(lambda level: 255 if level < threshold else 0)
    dark = dark.crop(dark.getbbox())
    scale = min(size[0] / dark.height, size[1] / dark.width)
    fitted = max(1, round(dark.width * scale)), max(1, round(dark.height * scale))
    mostly_dark = np.asarray(dark.resize(fitted, Image.Resampling.BOX)) >= _MID_GREY
    pieces = components.patches(mostly_dark)
    sizes = np.bincount(pieces.ravel(), minlength=2)[1:]
    if sizes.max() < 2:
        raise OptionError(
            f"the mask has no dark shape that fills two cells of {size[0]}x{size[1]}. "
            "Use a bold, dark shape on a light ground, or a larger --size."
        )
    shape = pieces == sizes.argmax() + 1
    cropped = shape[shape.any(axis=1)][:, shape.any(axis=0)]
    return cropped, int(sizes.sum() - sizes.max())


def _greys(picture: bytes) -> Image.Image:
    """Upright, and with white behind whatever is transparent."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            image = ImageOps.exif_transpose(Image.open(io.BytesIO(picture))).convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise LimitError(
            f"the mask is past the limit of {Image.MAX_IMAGE_PIXELS:,} pixels. Scale it down."
        ) from None
    except (OSError, ValueError, SyntaxError):
        raise FileError("the mask is not a picture, or is damaged. Save it as PNG.") from None
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("L")
