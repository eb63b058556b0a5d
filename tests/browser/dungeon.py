"""A dungeon of twenty rooms, five across and four down: its key and its picture."""

from PIL import Image, ImageDraw

from tests.maps.mapping import box, saved

ROOMS = range(1, 21)
KEY = "# The Undercroft\n\n" + "".join(f"## {n}. Lair of beast {n}\n\nIt smells of number {n}.\n\n" for n in ROOMS)

# Where a spot of the map is in the window.
WHERE = """([x, y]) => {
  const { left, top, width, height } = document.querySelector(".map-picture").getBoundingClientRect();
  return [left + x * width, top + y * height];
}"""

# Whether the picture on this screen shows the floor at a spot, and not fog.
SHOWS_FLOOR = """([x, y]) => {
  const picture = document.querySelector(".map-picture");
  const canvas = document.createElement("canvas").getContext("2d");
  if (picture) canvas.drawImage(picture, x * picture.naturalWidth, y * picture.naturalHeight, 1, 1, 0, 0, 1, 1);
  return canvas.getImageData(0, 0, 1, 1).data[0] > 200;
}"""


def middle(room):
    row, column = divmod(room - 1, 5)
    return [0.1 + 0.2 * column, 0.125 + 0.25 * row]


def corners(room):
    x, y = middle(room)
    return [x - 0.08, y - 0.1], [x + 0.08, y + 0.1]


def floor(room):
    x, y = middle(room)
    return [x - 0.04, y + 0.05]


def shape(room):
    top_left, bottom_right = corners(room)
    return box(*top_left, *bottom_right)


def picture(width=1000, height=700):
    image = Image.new("RGB", (width, height), "steelblue")
    pen = ImageDraw.Draw(image)
    for room in ROOMS:
        x, y = middle(room)[0] * width, middle(room)[1] * height
        pen.rectangle((x - 0.07 * width, y - 0.09 * height, x + 0.07 * width, y + 0.09 * height), "ivory", "black", 3)
        pen.text((x, y), str(room), "black", anchor="mm", font_size=height / 25)
    return saved(image, "PNG")
