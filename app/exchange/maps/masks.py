"""Masks: grey pictures that are white where something holds, and black elsewhere."""

from PIL import Image, ImageFilter

PixelBox = tuple[int, int, int, int]  # left, top, right and bottom


def where(image: Image.Image, *levels: int) -> Image.Image:
    return image.point(lambda level: 255 if level in levels else 0)


def shrunk(mask: Image.Image, across: int = 1, down: int = 1) -> Image.Image:
    for radii in ((across, 0), (0, down)):  # in one blur, a lone black pixel could be rounded away
        mask = where(mask.filter(ImageFilter.BoxBlur(radii)), 255)
    return mask


def stretched(image: Image.Image, box: PixelBox, times: tuple[float, float]) -> Image.Image:
    """What this box would hold if the image were so many times as wide and as high."""
    left, top, right, bottom = box
    across, down = times
    its_part = (left / across, top / down, min(right / across, image.width), min(bottom / down, image.height))
    return image.resize((right - left, bottom - top), Image.Resampling.NEAREST, its_part)
