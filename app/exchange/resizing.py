"""Whatever picture someone sends comes to hold nothing but its pixels: a small square, a page's picture, or a map."""

import struct
import warnings
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from math import sqrt
from threading import Lock
from typing import NamedTuple

from PIL import ExifTags, Image, ImageCms, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

from app.rules.core.errors import Malformed

SIDE = 384
LONGEST_SIDE = 2_560  # of a page's picture. A larger one may well be a map, and is kept sharp
MAX_SIDE = 16_000
MAX_STORED_BYTES = 256 * 1024
MAX_DRAWING_BYTES = 700 * 1024  # up to which a page's picture is kept exactly
MAX_SHARP_PIXELS = 36_000_000
MAX_MAP_BYTES = 8_000_000
MAX_SHARP_BYTES_IN_A_BOOK = 3_000_000  # since most are not maps, and go whole to players' phones


class Megapixels(NamedTuple):
    """The most that are decoded."""

    jpeg: int  # it can be decoded at an eighth of its size
    progressive: int  # which cannot: all its coefficients are held at once
    webp: int  # its decoder holds four copies
    other: int


FOR_A_PORTRAIT = Megapixels(jpeg=64, progressive=25, webp=9, other=16)
FOR_THE_GM = Megapixels(jpeg=64, progressive=36, webp=17, other=36)

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_PRIVATE = {"exif", "xmp", "icc_profile", "comment", "photoshop"}
_OF_PIXELS_IN_A_JPEG = ("APP0", "APP14")  # the segments that say how to read them
_one_at_a_time = Lock()  # a decoded picture can take a hundred megabytes

warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)  # the limits here are lower than Pillow's


def resized(data: bytes, *, keeps_shape: bool = False) -> bytes | None:
    """None if it cannot be read. One that has been through here before is left as it is, so travel costs it nothing."""
    return _finished(data, FOR_THE_GM, _for_a_page) if keeps_shape else _finished(data, FOR_A_PORTRAIT, _portrait)


def kept_sharp(data: bytes) -> bytes | None:
    """As `resized`, for a map. It leaves any picture that Tableside has stored as it is."""
    return _finished(data, FOR_THE_GM, _sharp)


def _finished(data: bytes, most: Megapixels, finish: Callable[[Image.Image, bytes], bytes]) -> bytes | None:
    try:
        with _one_at_a_time, Image.open(BytesIO(data), formats=_FORMATS) as image:
            _check_size(image, most)
            return finish(image, data)
    except Image.DecompressionBombError:
        raise Malformed(f"That picture is too large: no kind can have over {most.jpeg} megapixels.") from None
    except Malformed:
        raise
    except Exception:  # Pillow's decoders raise nearly every kind on a damaged file
        return None


def _check_size(image: Image.Image, most: Megapixels) -> None:
    if max(image.size) > MAX_SIDE:
        raise Malformed(f"That picture is too large: the limit is {MAX_SIDE:,} pixels on a side.")
    if image.info.get("progressive"):
        kind, megapixels = "a progressive JPEG", most.progressive
    elif image.format in ("JPEG", "MPO"):
        kind, megapixels = "a JPEG", most.jpeg
    elif image.format == "WEBP":
        kind, megapixels = "a WebP", most.webp
    else:
        kind, megapixels = f"a {image.format}", most.other
    if image.width * image.height > megapixels * 10**6:
        raise Malformed(f"That picture is too large: the limit for {kind} is {megapixels} megapixels.")


def _portrait(image: Image.Image, data: bytes) -> bytes:
    image.draft(None, (2 * SIDE, 2 * SIDE))
    image.load()
    is_small = image.size == (SIDE, SIDE) and len(data) <= MAX_STORED_BYTES
    if is_small and image.format == "WEBP" and _is_bare(image, data):
        return data
    return _saved(_cleaned(image, _square), "WEBP", quality=82)


def _for_a_page(image: Image.Image, data: bytes) -> bytes:
    if max(image.size) > LONGEST_SIDE:
        return _sharp(image, data, MAX_SHARP_BYTES_IN_A_BOOK)
    image.load()
    if (
        image.format in ("WEBP", "JPEG")
        and len(data) <= MAX_SHARP_BYTES_IN_A_BOOK
        and (own := _own_pixels(image, data))
    ):
        return own
    is_a_drawing = image.format in ("PNG", "GIF", "WEBP") and len(data) <= MAX_DRAWING_BYTES
    image = _cleaned(image, _shrunk)
    if is_a_drawing and len(exact := _saved(image, "WEBP", lossless=True, quality=20, method=1)) <= MAX_DRAWING_BYTES:
        return exact
    return _as_a_jpeg(image, MAX_SHARP_BYTES_IN_A_BOOK)


def _sharp(image: Image.Image, data: bytes, most_bytes: int = MAX_MAP_BYTES) -> bytes:
    """The file's own pixels if they fit, and else a JPEG."""
    if image.width * image.height > MAX_SHARP_PIXELS:
        image.draft(None, (image.width // 2, image.height // 2))
        data = b""
    image.load()
    if data and (own := _own_pixels(image, data)) and len(own) <= most_bytes:
        return own
    may_fit_exactly = image.format in ("PNG", "GIF", "WEBP") and len(data) <= most_bytes
    image = _cleaned(image, lambda image: image)
    if may_fit_exactly and len(exact := _saved(image, "PNG", compress_level=4)) <= most_bytes:
        return exact
    return _as_a_jpeg(image, most_bytes)


def _as_a_jpeg(image: Image.Image, most_bytes: int) -> bytes:
    """It may become a map. In a lossy WebP, each pixel would depend a little on all those under the fog."""
    image = on_paper(image)
    data = _saved(image, "JPEG", quality=85)
    if len(data) > most_bytes:
        data = _saved(image, "JPEG", quality=65)
    while len(data) > most_bytes:
        side = int(max(image.size) * sqrt(0.9 * most_bytes / len(data)))
        data = _saved(_shrunk(image, side), "JPEG", quality=65)
    return data


def _own_pixels(image: Image.Image, data: bytes) -> bytes | None:
    """The file less what it says of its maker, if it can be shown without being encoded again."""
    if not isinstance(image, JpegImageFile):
        return data if image.format != "GIF" and not image.mode.startswith("I") and _is_bare(image, data) else None
    is_upright = image.getexif().get(ExifTags.Base.Orientation, 1) == 1
    has_usual_bands = image.mode == "L" or (image.mode == "RGB" and image.info.get("adobe_transform") != 0)
    if not (image.format == "JPEG" and has_usual_bands and is_upright and data.endswith(b"\xff\xd9")):
        return None
    for name, content in image.applist:
        if name not in _OF_PIXELS_IN_A_JPEG:
            marker = 0xFFFE if name == "COM" else 0xFFE0 + int(name.removeprefix("APP"))
            data = data.replace(struct.pack(">HH", marker, len(content) + 2) + content, b"", 1)
    return data


def _is_bare(image: Image.Image, data: bytes) -> bool:
    """Of a WebP or a PNG."""
    if image.format == "PNG":
        ends_where_it_says = data.endswith(b"IEND\xaeB`\x82")
    else:
        ends_where_it_says = int.from_bytes(data[4:8], "little") + 8 == len(data)
    says_more = getattr(image, "text", None) or not _PRIVATE.isdisjoint(image.info)
    return ends_where_it_says and getattr(image, "n_frames", 1) == 1 and not says_more


def on_paper(image: Image.Image) -> Image.Image:
    """In RGB, with white behind what is transparent."""
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    see_through = image if image.mode == "RGBA" else image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(see_through, mask=see_through)
    return paper


def _square(image: Image.Image) -> Image.Image:
    # Above the middle, where a face tends to be.
    return ImageOps.fit(image, (SIDE, SIDE), Image.Resampling.LANCZOS, centering=(0.5, 0.25))


def _shrunk(image: Image.Image, side: int = LONGEST_SIDE) -> Image.Image:
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    return image


def _cleaned(image: Image.Image, resize: Callable[[Image.Image], Image.Image]) -> Image.Image:
    profile = image.info.get("icc_profile")
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white
        image = image.point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = resize(image if image.mode == mode else image.convert(mode))
    if profile:  # a phone's wide colours would look washed out once their profile is dropped
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(image, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    image.info.clear()
    return image


def _saved(image: Image.Image, kind: str, **options: int) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
