"""The picture that players get. Hidden pixels are replaced first, so nothing that follows can be swayed by them."""

from io import BytesIO

from PIL import Image, ImageFilter, ImageStat

from app.exchange.resizing import on_paper
from app.rules.table.maps.fog import BLOTTED, CELLS, HIDDEN, OPEN, Box, Fog

FOG_COLOUR = (38, 35, 32)
QUALITY = 85
QUALITY_WHEN_LARGE = 70  # its flaws are then too small to see, and every phone fetches it at each reveal
LARGE = 6_000_000  # pixels
JPEG_BLOCK = 16  # pixels that a JPEG stores together, so that each holds a trace of the others
_AROUND_A_BLOT = 0.01  # of the map, from which the blot takes its colour


def pixels_in(data: bytes) -> int:
    with Image.open(BytesIO(data)) as file:
        return file.width * file.height


def decoded(data: bytes) -> Image.Image:
    with Image.open(BytesIO(data)) as file:
        image = on_paper(file)
        # A WebP's decoder holds several more copies for as long as the file's own image lives.
        image = image.copy() if image is file and file.format == "WEBP" else image
        image.load()
        image.format = file.format
    return image


def cut(source: Image.Image, fog: Fog) -> bytes:
    """A JPEG, since WebP takes thirty times as long to encode."""
    picture = Image.new("RGB", source.size, FOG_COLOUR)
    if fog.bounds:
        grid = fog.grid()
        visible = _mask(_where(grid, OPEN), source)
        if fog.blots:
            _paint_blots(picture, source, visible, _mask(_where(grid, OPEN, BLOTTED), source), fog.blots)
        picture.paste(source, mask=visible)
    file = BytesIO()
    picture.save(file, "JPEG", quality=QUALITY_WHEN_LARGE if picture.width * picture.height > LARGE else QUALITY)
    return file.getvalue()


def fog_overlay(fog: Fog) -> bytes:
    """For the GM: a small PNG to stretch over the whole picture, clear where the fog has been lifted."""
    overlay = _where(fog.grid(), HIDDEN)
    overlay.putpalette(FOG_COLOUR * 256)
    file = BytesIO()
    overlay.save(file, "PNG", transparency=0, compress_level=3)
    return file.getvalue()


def _where(grid: Image.Image, *levels: int) -> Image.Image:
    return grid.point(lambda level: 255 if level in levels else 0)


def _shrunk(mask: Image.Image, pixels: int = 1) -> Image.Image:
    return _where(mask.filter(ImageFilter.BoxBlur(pixels)), 255)


def _mask(cells: Image.Image, source: Image.Image) -> Image.Image:
    """The pixels that lie wholly in these cells. One on a shape's edge is partly outside, so it stays hidden."""
    mask = _shrunk(cells).resize(source.size, Image.Resampling.NEAREST)
    if min(source.size) < 2 * CELLS:  # a cell is then too narrow a margin
        mask = _shrunk(mask, 2)
    if source.format == "JPEG":
        whole_blocks = _where(mask.reduce(JPEG_BLOCK), 255)
        # A decoder blends the colours at a block's edge with those of the next, so its outer quarter goes too.
        quarters = _shrunk(_enlarged(whole_blocks, 4))
        mask = _enlarged(quarters, JPEG_BLOCK // 4).crop((0, 0, *source.size))
    return mask.convert("1", dither=Image.Dither.NONE)


def _enlarged(mask: Image.Image, times: int) -> Image.Image:
    return mask.resize((mask.width * times, mask.height * times), Image.Resampling.NEAREST)


def _paint_blots(
    picture: Image.Image, source: Image.Image, visible: Image.Image, revealed: Image.Image, blots: tuple[Box, ...]
) -> None:
    """Each in the usual colour of what can be seen around it. A dark patch would say where the trap is."""
    margin = max(source.size) * (_AROUND_A_BLOT + 1 / CELLS) + JPEG_BLOCK
    for left, top, right, bottom in blots:
        box = (
            max(round(left * source.width - margin), 0),
            max(round(top * source.height - margin), 0),
            min(round(right * source.width + margin), source.width),
            min(round(bottom * source.height + margin), source.height),
        )
        around = ImageStat.Stat(source.crop(box), visible.crop(box))
        if around.count[0]:
            picture.paste(tuple(around.median), box, revealed.crop(box))
