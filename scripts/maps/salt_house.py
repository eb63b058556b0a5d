"""The Salt House: a guest house on a tidal island, with its upper floor and its cellar drawn beside it."""

from sheet import BOLD, FINE, WALL, Sheet, arc, box, circle, moved, smooth, turned

DINING, KITCHEN, PORCH = box(18, 26, 62, 68), box(62, 26, 100, 68), box(44, 68, 80, 90)
UPSTAIRS, CELLAR = box(124, 14, 174, 54), box(128, 72, 170, 108)
SHORE = smooth([(56, 103), (34, 100), (24, 84), (4, 76), (9, 46), (5, 18), (50, 17), (84, 14), (114, 21), (108, 52),
                (114, 78), (94, 86), (88, 102), (56, 103)])  # fmt: skip
SEA, SAND, TURF, PINE, TILE, WOOD = "#a9c6c8", "#e6dfc6", "#c3cdb0", "#e8dcc0", "#dde2dc", "#a9835c"
LINEN, DEEP = "#fbf8ef", "#4d7479"


def draw() -> Sheet:
    sheet = Sheet("The Salt House", "The house", paper="#e7ebe2", ink="#16302f")
    _island(sheet)
    _dining_room(sheet)
    _kitchen(sheet)
    _porch(sheet)
    for room in (DINING, KITCHEN, PORCH):
        sheet.shape(room, None, WALL)
    for x, y in ((53, 68), (67.5, 68), (60, 90)):
        sheet.door(x, y, 0, TILE)
    for x, y, degrees in ((30, 26, 0), (50, 26, 0), (18, 47, 90), (72, 26, 0), (30, 68, 0), (44, 79, 90)):
        sheet.window(x, y, degrees)
    _bedrooms(sheet)
    _cellar(sheet)
    sheet.title("The Salt House", 28, 8.5, 23)
    sheet.compass(12, 110)
    sheet.pin("1. Porch", 58, 79, [(42, 66), (82, 66), (82, 86), (96, 100), (90, 120), (32, 120), (28, 98), (42, 86)])
    sheet.pin("2. Dining room", 40, 61, box(15, 23, 63.5, 70))
    sheet.pin("3. Bedrooms", 147, 47, box(120, 4, 178, 58))
    sheet.pin("4. Kitchen", 78, 59, box(60.5, 23, 103, 70))
    sheet.pin("5. Cellar", 150, 90, box(120, 61, 178, 115))
    return sheet


def _island(sheet: Sheet) -> None:
    sheet.water(box(0, 0, 118, 120), SEA)
    sheet.line([(118, 0), (118, 120)], BOLD)
    sheet.line(SHORE, 5, "#c3d8d6")
    sheet.line(SHORE, 2.4, "#dbe8e3")
    with sheet.within(SHORE, TURF):
        sheet.line(SHORE, 6, SAND)
        for x, y in sheet.scattered(SHORE, 6):
            for lean in (-0.6, 0, 0.6):
                sheet.line([(x + lean / 2, y), (x + lean * 1.4, y - 1.1)], FINE, sheet.shade(0.45, TURF))
    sheet.line(SHORE)
    for x, y in (sheet.chance.choice(SHORE) for _ in range(26)):
        sheet.thing(sheet.blob(x, y, sheet.chance.uniform(1, 2.2), 1.3, 6), "#b6b8ae", SEA)
    causeway = [(56, 90), (64, 90), (65, 104), (69, 121), (59, 121), (56.5, 104)]
    sheet.cobbles(causeway, "#d6d3c4")
    sheet.shape(causeway)
    for room in (DINING, KITCHEN, PORCH):
        sheet.shape(moved(room, 1.8, 1.8), sheet.shade(0.3, TURF), 0)


def _dining_room(sheet: Sheet) -> None:
    sheet.boards(DINING, PINE)
    sheet.shape(box(23, 35, 58, 56), "#8fa39b")
    sheet.shape(box(24.2, 36.2, 56.8, 54.8), None, BOLD, LINEN)
    sheet.shape(sheet.blob(27, 45.5, 5.5, 6, 14), DEEP, 0)
    seats = [(33 + 6 * at, side) for at in range(4) for side in (-1, 1)]
    for x, y in ((27, 45.5), *((x, 45.5 + 5.6 * side) for x, side in seats)):
        sheet.thing(box(x - 1.6, y - 1.6, x + 1.6, y + 1.6), WOOD, "#8fa39b")
    sheet.thing(box(29, 41, 55, 50), LINEN, "#8fa39b")
    for x, side in seats:
        sheet.shape(circle(x, 45.5 + 2.6 * side, 1.15), "white", FINE)
        sheet.shape(circle(x, 45.5 + 2.6 * side, 0.65), None, FINE)
    sheet.thing(box(34, 27, 46, 30.5), WOOD, PINE)


def _kitchen(sheet: Sheet) -> None:
    sheet.flags(KITCHEN, TILE)
    for _ in range(14):
        x, y = sheet.chance.uniform(66, 92), sheet.chance.uniform(36, 62)
        weed = [(x + step * 1.2, y + sheet.chance.uniform(-1.2, 1.2)) for step in range(5)]
        sheet.line(smooth(weed), BOLD, "#7d9a6e")
    sheet.thing(box(82, 27, 98, 34), "#4a5554", TILE)
    for x, colour in ((85.5, "#7b8684"), (90, "#d98c4a"), (94.5, "#7b8684")):
        sheet.shape(circle(x, 30.5, 1.8), colour)
    sheet.thing(box(66, 27, 78, 32), WOOD, TILE)
    sheet.shape(box(68.5, 28, 75.5, 31.2), "#cfe2e6")
    sheet.thing(box(73, 42, 89, 50), "#cdb48c", TILE)
    sheet.thing(circle(78, 46, 1.8), LINEN, "#cdb48c", FINE)
    sheet.shape(box(89, 57, 96, 64), WOOD, BOLD)
    for x in (90.75, 92.5, 94.25):
        sheet.line([(x, 57), (x, 64)], FINE)
    sheet.shape(circle(92.5, 62.3, 0.7))


def _porch(sheet: Sheet) -> None:
    sheet.flags(PORCH, TILE)
    sheet.stairs(72.5, 69, 79.5, 85, PINE)
    sheet.thing(box(45.5, 83, 52, 88), WOOD, TILE)
    sheet.shape(box(47, 84.3, 50.5, 86.7), LINEN, FINE)
    for bottle in range(9):
        sheet.shape(circle(49 + 1.3 * (bottle % 5), 92.4 + 1.4 * (bottle // 5), 0.5), LINEN, FINE)


def _bedrooms(sheet: Sheet) -> None:
    sheet.words("Upstairs", 149, 9, 3.4)
    sheet.shape(moved(UPSTAIRS, 1.8, 1.8), sheet.shade(0.22), 0)
    sheet.boards(UPSTAIRS, PINE)
    sheet.stairs(166, 40, 173.5, 53.5, PINE)
    for left in (124, 140.67, 157.33):
        sheet.thing(box(left + 2.5, 15.5, left + 10, 28), LINEN, PINE)
        sheet.shape(box(left + 3.6, 16.4, left + 8.9, 19), "white", FINE)
        sheet.shape(box(left + 2.5, 21, left + 10, 28), "#9d9bbd")
        sheet.thing(box(left + 11.3, 15.5, left + 14.3, 18.5), WOOD, PINE)
        sheet.shape(box(left, 14, left + 16.67, 38), None, 0.8)
        sheet.door(left + 10, 38, 0, PINE, 5)
    sheet.shape(UPSTAIRS, None, WALL)
    sheet.window(124, 46, 90)


def _cellar(sheet: Sheet) -> None:
    sheet.words("Below", 149, 64.5, 3.4)
    sheet.hatch(CELLAR, sheet.paper)
    sheet.water(CELLAR, DEEP, 5)
    for radius in (3, 5.5, 8.5):
        sheet.line(arc(146, 96, radius * 1.3, radius * 0.8), FINE * 1.5, SEA)
    sheet.stairs(162, 72.5, 169.5, 88, TILE)
    sheet.thing(turned(box(-1.6, -1.1, 1.6, 1.1), 132.5, 103, 25), "#c9604a", DEEP)
    for x, y in ((133, 77), (137.5, 76.3)):
        sheet.thing(circle(x, y, 2), WOOD, DEEP)
    sheet.shape(CELLAR, None, WALL)
