"""The picture that players get. Hidden pixels are replaced first, so nothing that follows can be swayed by them.

It is worked on as a JPEG stores it: as one band of brightness, and two of colour at half its size.
"""

from dataclasses import dataclass
from io import BytesIO
from math import ceil

from PIL import Image, ImageFilter, ImageStat

from app.exchange.maps.jpeg_colour import without_traces
from app.exchange.maps.masks import PixelBox, shrunk, stretched, where
from app.exchange.resizing import on_paper
from app.rules.table.maps.fog import BLOTTED, CELLS, HIDDEN, OPEN, Box, Fog

FOG_COLOUR = (38, 35, 32)
QUALITY = 85
QUALITY_WHEN_LARGE = 70  # its flaws are then too small to see, and every phone fetches it at each reveal
LARGE = 6_000_000  # pixels

_FOG_LEVELS = Image.new("RGB", (1, 1), FOG_COLOUR).convert("YCbCr").tobytes()
# In pixels, inside the fog's edge. A pixel on it is partly outside, and shares its colour with the next.
_MARGIN = 2.5
_MARGIN_IN_A_JPEG = 7.5  # where it also holds a trace of the brightness of all in its block
_AROUND_A_BLOT = 0.02  # of the map, from which the blot takes its colour
_STRIP_HEIGHT = 256  # a strip at a time, so that the largest maps are never held twice


@dataclass(frozen=True)
class Source:
    brightness: Image.Image
    colours: list[Image.Image]
    is_jpeg: bool

    @property
    def size(self) -> tuple[int, int]:
        return self.brightness.size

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
    size = image.size
    brightness, half = Image.new("L", size), Image.new("YCbCr", (ceil(size[0] / 2), ceil(size[1] / 2)))
    for box in _strips(size):
        strip = image.crop(box)
        if strip.mode != "YCbCr":
            strip = on_paper(strip).convert("YCbCr")
        brightness.paste(strip.getchannel("Y"), box)
        half.paste(strip.reduce(2), (0, box[1] // 2))
    return Source(brightness, [half.getchannel("Cb"), half.getchannel("Cr")], is_jpeg)


def cut(source: Source, fog: Fog) -> bytes:
    """A JPEG, since WebP takes thirty times as long to encode."""
    brightness, *colours = _fogged_bands(source, fog)
    picture = Image.new("YCbCr", source.size, None)
    for box in _strips(source.size):
        bands = [brightness.crop(box), *(stretched(band, box, (2, 2)) for band in colours)]
        picture.paste(Image.merge("YCbCr", bands), box)
    file = BytesIO()
    picture.save(file, "JPEG", quality=QUALITY_WHEN_LARGE if source.pixels > LARGE else QUALITY)
    return file.getvalue()


def fog_overlay(fog: Fog) -> bytes:
    """For the GM: a small PNG to stretch over the whole picture, clear where the fog has been lifted."""
    overlay = where(fog.grid(), HIDDEN)
    overlay.putpalette(FOG_COLOUR * 256)
    file = BytesIO()
    overlay.save(file, "PNG", transparency=0, compress_level=3)
    return file.getvalue()


def _strips(size: tuple[int, int]) -> list[PixelBox]:
    width, height = size
    return [(0, top, width, min(top + _STRIP_HEIGHT, height)) for top in range(0, height, _STRIP_HEIGHT)]


def _fogged_bands(source: Source, fog: Fog) -> list[Image.Image]:
    grid, colours = fog.grid(), source.colours
    if source.is_jpeg:
        colours = without_traces(colours, _over(colours[0], _inside(where(grid, OPEN), source, _MARGIN)))
    light = _light(where(grid, OPEN), source)
    light_with_blots = _light(where(grid, OPEN, BLOTTED), source) if fog.blots else light
    fogged = []
    for band, level in zip((source.brightness, *colours), _FOG_LEVELS, strict=True):
        ground = Image.new("L", grid.size, level)
        its_light = _over(band, light)
        for blot in fog.blots:
            # In the usual colour of what can be seen around it. A dark patch would say where the trap is.
            box, cells = _around(blot, band.size), _around(blot, grid.size)
            around = ImageStat.Stat(band.crop(box), its_light.crop(box))
            if around.count[0]:
                ground.paste(around.median[0], cells, light_with_blots.crop(cells))
        ground = _over(band, ground)
        ground.paste(band, mask=its_light)
        fogged.append(ground)
    return fogged


def _over(band: Image.Image, cells: Image.Image) -> Image.Image:
    return cells.resize(band.size, Image.Resampling.NEAREST)


def _light(cells: Image.Image, source: Source) -> Image.Image:
    """A mask of these cells that fades away before their edge."""
    margin = _MARGIN_IN_A_JPEG if source.is_jpeg else _MARGIN
    return _inside(cells, source, margin, more_cells=1).filter(ImageFilter.BoxBlur(1))


def _inside(cells: Image.Image, source: Source, pixels: float, more_cells: int = 0) -> Image.Image:
    """A cell on a shape's edge is partly outside it too."""
    across, down = (1 + ceil(pixels * CELLS / side) + more_cells for side in source.size)
    return shrunk(cells, across, down)


def _around(blot: Box, size: tuple[int, int]) -> PixelBox:
    left, top, right, bottom = blot
    width, height = size
    return (
        int(max(left - _AROUND_A_BLOT, 0) * width),
        int(max(top - _AROUND_A_BLOT, 0) * height),
        ceil(min(right + _AROUND_A_BLOT, 1) * width),
        ceil(min(bottom + _AROUND_A_BLOT, 1) * height),
    )
