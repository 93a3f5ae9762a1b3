"""The letters that `text:WORDS` draws."""

import io
import unicodedata
from importlib.resources import files

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfbase.ttfonts import TTFontFile

from xlmaze.errors import LimitError, OptionError
from xlmaze.model.arrays import Mask

MOST_LETTERS = 40
# In pixels. So large that the rasteriser's treatment of edges hardly reaches the cells.
_FONT_SIZE = 400
_GAP = 56
_SPACE = 120
_BASELINE = 480
_LINE = 640
# Any coarser, and strokes are under two cells wide and small letters cannot be read.
MOST_PIXELS_PER_CELL = 25


def drawn(text: str) -> Mask:
    """One line of bold letters, with the same gap between the ink of each and the next."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if not text:
        raise OptionError("there is nothing after text:. Add a word, as in text:ANNA.")
    if len(text) > MOST_LETTERS:
        raise LimitError(f"the text is past the limit of {MOST_LETTERS} characters. Shorten it.")
    data = (files("fontpkg_fira_sans") / "files" / "FiraSans-Bold.ttf").read_bytes()
    glyphs = TTFontFile(io.BytesIO(data)).charToGlyph
    for character in text:
        if not glyphs.get(ord(character)):
            raise OptionError(
                f"text: cannot draw {character!r} (U+{ord(character):04X}). It has Latin, Greek "
                "and Cyrillic letters; for others, use an image of the text."
            )
    font = ImageFont.truetype(io.BytesIO(data), _FONT_SIZE, layout_engine=ImageFont.Layout.BASIC)
    return np.hstack([_letter(character, font) for character in text])


def _letter(character: str, font: ImageFont.FreeTypeFont) -> Mask:
    if character == " ":
        return np.zeros((_LINE, _SPACE), bool)
    image = Image.new("L", (3 * _FONT_SIZE, _LINE))
    ImageDraw.Draw(image).text((_FONT_SIZE, _BASELINE), character, 255, font, anchor="ls")
    ink = np.asarray(image) > 127
    return np.pad(ink[:, ink.any(axis=0)], ((0, 0), (0, _GAP)))
