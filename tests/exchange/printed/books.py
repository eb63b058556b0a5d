"""PDFs to draw and cut."""

from io import BytesIO
from pathlib import Path

from PIL import Image

GULL_POINT = Path(__file__).parent / "gull-point.pdf"


def scan(*colours):
    first, *others = (Image.new("RGB", (100, 140), colour) for colour in colours)
    file = BytesIO()
    first.save(file, "PDF", save_all=True, append_images=others)
    return file.getvalue()
