"""PDFs to draw and cut."""

from io import BytesIO
from pathlib import Path

from PIL import Image

GULL_POINT = Path(__file__).parent / "gull-point.pdf"
# The middle of each room, in shares of the page. The text is on the right.
ROOMS = {"1": (0.12, 0.3), "2": (0.26, 0.34), "3": (0.4, 0.26), "4": (0.16, 0.58), "5": (0.36, 0.62)}


def scan(*colours):
    first, *others = (Image.new("RGB", (100, 140), colour) for colour in colours)
    file = BytesIO()
    first.save(file, "PDF", save_all=True, append_images=others)
    return file.getvalue()
