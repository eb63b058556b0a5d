"""A JPEG stores colour in squares of 16 pixels, so each pixel holds a trace of the others in its square.

Hiding that much would eat into the walls. Such a square keeps its brightness, and borrows its neighbour's colour.
"""

from itertools import product
from math import ceil, hypot

from PIL import Image, ImageFilter

from app.exchange.maps.masks import shrunk, stretched, where

_SQUARE = 8  # in pixels of a band of colour, which is half the map's size
_QUARTER, _HALF = _SQUARE // 4, _SQUARE // 2
_NO_COLOUR = 128
_FURTHEST_FIRST = sorted(product(range(-3, 4), repeat=2), key=lambda step: -hypot(*step))


def without_traces(bands: list[Image.Image], visible: Image.Image) -> list[Image.Image]:
    squares = where(visible.reduce(_SQUARE), 255)
    all_quarters = (0, 0, ceil(visible.width / _QUARTER), ceil(visible.height / _QUARTER))
    # A decoder blends the colours at a square's edge with those of the next, so its outer quarter goes too.
    quarters = shrunk(stretched(squares, all_quarters, (4, 4)))
    whole = (0, 0, *visible.size)
    safe = stretched(quarters, whole, (_QUARTER, _QUARTER))
    borrowed = (stretched(_spread(band, quarters), whole, (_HALF, _HALF)) for band in bands)
    return [Image.composite(band, filling, safe) for band, filling in zip(bands, borrowed, strict=True)]


def _spread(band: Image.Image, safe_quarters: Image.Image) -> Image.Image:
    """A pixel for each half of a square, with the mean level of the nearest that is safe."""
    means, weights = Image.merge("LA", (band.reduce(_QUARTER), safe_quarters)).reduce(2).split()
    known = weights.point(lambda weight: 255 if weight else 0)
    spread = Image.new("L", means.size, _NO_COLOUR)
    for step in _FURTHEST_FIRST:
        spread.paste(means, step, known)
    return spread.filter(ImageFilter.BoxBlur(0.5))
