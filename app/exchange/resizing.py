"""Whatever picture someone sends becomes a WebP that holds nothing but its pixels: a small square, or a large one."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from threading import Lock

from PIL import Image, ImageCms, ImageOps

from app.rules.core.errors import Malformed

SIDE = 384
LONGEST_SIDE = 2_560  # of one that keeps its shape, which is enough to zoom into a map
MAX_PIXELS = 16_000_000
MAX_PHOTO_PIXELS = 64_000_000  # a JPEG can be decoded at an eighth of its size
MAX_PROGRESSIVE_PIXELS = 25_000_000  # which cannot: all its coefficients are held at once
MAX_WEBP_PIXELS = 9_000_000  # its decoder holds four copies
MAX_SIDE = 16_000
MAX_STORED_BYTES = 256 * 1024
MAX_LARGE_BYTES = 700 * 1024  # so that it is under a megabyte in a JSON file

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_TOO_MANY_PIXELS = (
    f"That picture is too large: the limit is {MAX_PHOTO_PIXELS // 10**6} megapixels for a JPEG "
    f"and {MAX_PIXELS // 10**6} for other kinds."
)
_one_at_a_time = Lock()  # a decoded picture can take a hundred megabytes

warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)  # the limits here are lower than Pillow's


def resized(data: bytes, *, keeps_shape: bool = False) -> bytes | None:
    """None if it cannot be read. One that has been through here before is left as it is, so travel costs it nothing."""
    try:
        with _one_at_a_time, Image.open(BytesIO(data), formats=_FORMATS) as image:
            _decode(image, LONGEST_SIDE // 2 if keeps_shape else 2 * SIDE)
            if keeps_shape:
                is_small = max(image.size) <= LONGEST_SIDE and len(data) <= MAX_LARGE_BYTES
                return data if is_small and _is_bare(image, data) else as_large_picture(image)
            is_small = image.size == (SIDE, SIDE) and len(data) <= MAX_STORED_BYTES
            return data if is_small and _is_bare(image, data) else _encoded(_cleaned(image, _square))
    except Image.DecompressionBombError:
        raise Malformed(_TOO_MANY_PIXELS) from None
    except Malformed:
        raise
    except Exception:  # Pillow's decoders raise nearly every kind on a damaged file
        return None


def _decode(image: Image.Image, least_side: int) -> None:
    if image.width * image.height > (MAX_PHOTO_PIXELS if image.format in ("JPEG", "MPO") else MAX_PIXELS):
        raise Malformed(_TOO_MANY_PIXELS)
    if max(image.size) > MAX_SIDE:
        raise Malformed(f"That picture is too large: the limit is {MAX_SIDE:,} pixels on a side.")
    for kind, applies, most in (
        ("a progressive JPEG", image.info.get("progressive"), MAX_PROGRESSIVE_PIXELS),
        ("a WebP", image.format == "WEBP", MAX_WEBP_PIXELS),
    ):
        if applies and image.width * image.height > most:
            raise Malformed(f"That picture is too large: the limit for {kind} is {most // 10**6} megapixels.")
    image.draft(None, (least_side, least_side))
    image.load()


def _is_bare(image: Image.Image, data: bytes) -> bool:
    ends_where_it_says = int.from_bytes(data[4:8], "little") + 8 == len(data)
    return (
        (image.format, getattr(image, "n_frames", 1)) == ("WEBP", 1)
        and image.info.keys().isdisjoint({"exif", "xmp", "icc_profile"})
        and ends_where_it_says
    )


def _square(image: Image.Image) -> Image.Image:
    # Above the middle, where a face tends to be.
    return ImageOps.fit(image, (SIDE, SIDE), Image.Resampling.LANCZOS, centering=(0.5, 0.25))


def _shrunk(image: Image.Image, side: int = LONGEST_SIDE) -> Image.Image:
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    return image


def as_large_picture(image: Image.Image) -> bytes:
    image = _cleaned(image, _shrunk)
    data = _encoded(image, effort=2)
    while len(data) > MAX_LARGE_BYTES:
        data = _encoded(_shrunk(image, max(image.size) * 4 // 5), quality=70, effort=2)
    return data


def _cleaned(image: Image.Image, resize: Callable[[Image.Image], Image.Image]) -> Image.Image:
    profile = image.info.get("icc_profile")
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white
        image = image.point(lambda level: level / 256)
    image = resize(image.convert("RGBA" if image.has_transparency_data else "RGB"))
    if profile:  # a phone's wide colours would look washed out once their profile is dropped
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(image, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    image.info.clear()
    return image


def _encoded(image: Image.Image, quality: int = 82, effort: int = 4) -> bytes:
    file = BytesIO()
    image.save(file, "WEBP", quality=quality, method=effort)
    return file.getvalue()
