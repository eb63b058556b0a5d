"""The picture that players get. Hidden pixels are replaced first, so nothing that follows can be swayed by them.

It is worked on as a JPEG stores it: as one band of brightness and two of colour.
"""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image, ImageFilter, ImageStat

from app.exchange.resizing import on_paper
from app.rules.table.maps.fog import BLOTTED, CELLS, HIDDEN, OPEN, Box, Fog

FOG_COLOUR = (38, 35, 32)
QUALITY = 85
QUALITY_WHEN_LARGE = 70  # its flaws are then too small to see, and every phone fetches it at each reveal
LARGE = 6_000_000  # pixels
# A JPEG stores squares of this many pixels a side together, so each pixel holds a trace of the others.
BRIGHTNESS_BLOCK, COLOUR_BLOCK = 8, 16

_FOG_LEVELS = Image.new("RGB", (1, 1), FOG_COLOUR).convert("YCbCr").tobytes()
_AROUND_A_BLOT = 0.01  # of the map, from which the blot takes its colour

Masks = tuple[Image.Image, Image.Image, Image.Image]  # one for each band


@dataclass(frozen=True)
class Source:
    bands: tuple[Image.Image, ...]
    is_jpeg: bool

    @property
    def size(self) -> tuple[int, int]:
        return self.bands[0].size

    @property
    def pixels(self) -> int:
        return self.size[0] * self.size[1]


def pixels_in(data: bytes) -> int:
    with Image.open(BytesIO(data)) as file:
        return file.width * file.height


def decoded(data: bytes) -> Source:
    image: Image.Image = Image.open(BytesIO(data))
    is_jpeg = image.format == "JPEG"
    image.draft("YCbCr", None)  # a JPEG's own bands, with none mixed into another
    if image.mode != "YCbCr":
        image = on_paper(image)  # a step at a time, so that only two copies are held at once
        image = image.convert("YCbCr")
    return Source(image.split(), is_jpeg)


def cut(source: Source, fog: Fog) -> bytes:
    """A JPEG, since WebP takes thirty times as long to encode."""
    picture = Image.merge("YCbCr", _fogged_bands(source, fog))
    file = BytesIO()
    picture.save(file, "JPEG", quality=QUALITY_WHEN_LARGE if source.pixels > LARGE else QUALITY)
    return file.getvalue()


def fog_overlay(fog: Fog) -> bytes:
    """For the GM: a small PNG to stretch over the whole picture, clear where the fog has been lifted."""
    overlay = _where(fog.grid(), HIDDEN)
    overlay.putpalette(FOG_COLOUR * 256)
    file = BytesIO()
    overlay.save(file, "PNG", transparency=0, compress_level=3)
    return file.getvalue()


def _fogged_bands(source: Source, fog: Fog) -> list[Image.Image]:
    grid = fog.grid()
    visible = _masks(_where(grid, OPEN), source)
    revealed = _masks(_where(grid, OPEN, BLOTTED), source) if fog.blots else visible
    bands = [Image.new("L", source.size, level) for level in _FOG_LEVELS]
    for band, original, its_visible, its_revealed in zip(bands, source.bands, visible, revealed, strict=True):
        for blot in fog.blots:
            # In the usual colour of what can be seen around it. A dark patch would say where the trap is.
            box = _around(blot, source.size)
            around = ImageStat.Stat(original.crop(box), its_visible.crop(box))
            if around.count[0]:
                band.paste(around.median[0], box, its_revealed.crop(box))
        band.paste(original, mask=its_visible)
    return bands


def _masks(cells: Image.Image, source: Source) -> Masks:
    """The pixels that lie wholly in these cells. One on a shape's edge is partly outside, so it stays hidden."""
    mask = _shrunk(cells).resize(source.size, Image.Resampling.NEAREST)
    if min(source.size) < 2 * CELLS:  # a cell is then too narrow a margin
        mask = _shrunk(mask, 2)
    if not source.is_jpeg:
        return mask, mask, mask
    bright_blocks = _where(mask.reduce(BRIGHTNESS_BLOCK), 255)
    colour_blocks = _where(bright_blocks.reduce(COLOUR_BLOCK // BRIGHTNESS_BLOCK), 255)
    # A decoder blends the colours at a block's edge with those of the next, so the outer quarter goes too.
    quarters = _shrunk(_enlarged(colour_blocks, 4, (4 * colour_blocks.width, 4 * colour_blocks.height)))
    colour = _enlarged(quarters, COLOUR_BLOCK // 4, source.size)
    return _enlarged(bright_blocks, BRIGHTNESS_BLOCK, source.size), colour, colour


def _where(grid: Image.Image, *levels: int) -> Image.Image:
    return grid.point(lambda level: 255 if level in levels else 0)


def _shrunk(mask: Image.Image, pixels: int = 1) -> Image.Image:
    return _where(mask.filter(ImageFilter.BoxBlur(pixels)), 255)


def _enlarged(mask: Image.Image, times: int, size: tuple[int, int]) -> Image.Image:
    """As much of it as fills this size."""
    return mask.resize(size, Image.Resampling.NEAREST, box=(0, 0, size[0] / times, size[1] / times))


def _around(blot: Box, size: tuple[int, int]) -> tuple[int, int, int, int]:
    left, top, right, bottom = blot
    width, height = size
    margin = max(size) * _AROUND_A_BLOT + 2 * COLOUR_BLOCK
    return (
        max(round(left * width - margin), 0),
        max(round(top * height - margin), 0),
        min(round(right * width + margin), width),
        min(round(bottom * height + margin), height),
    )
