"""Making maps and looking at them, as a GM and players do."""

from io import BytesIO

from PIL import Image

from app.exchange.maps.uploads import upload_map
from tests.books.reading import png

KEY = "## 1. Gate\n\nRusty.\n\n## 2. Hall\n\nDamp.\n\n## 7. Mimic's lair\n\nA chest."


def box(left, top, right, bottom):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


WHOLE, WEST, EAST = box(0, 0, 1, 1), box(0, 0, 0.5, 1), box(0.5, 0, 1, 1)


def new_map(gm, file=None, name="The mimic's cave", shown=False):
    map_id = upload_map(gm.campaigns, gm.seat, file or png((200, 100)), {"secret_name": name}).result["map"]
    if shown:
        gm.do("map.show", map=map_id)
    return map_id


def pin(gm, map_id, **details):
    return gm.do("map.pin", **{"map": map_id, "x": 0.25, "y": 0.5, **details}).result["pin"]


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(reply):
    assert reply.status_code == 200
    return Image.open(BytesIO(reply.content))
