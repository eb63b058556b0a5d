"""The Wicker Gate: a king's barrow in a wood, behind a wall of willow."""

from sheet import BOLD, FINE, THIN, Sheet, along, arc, box, circle, moved, smooth, turned

EARTH, STONE, CARVED, WILLOW, GOLD, MOSS = "#d3c8a6", "#efe9d8", "#b9b8a8", "#8a6437", "#e2b647", "#9aab6f"
LEAVES = ("#a9b27a", "#c9a85c", "#c08552", "#8fa273")
NORTH_WALL = [(52, 56), (68, 56), (68, 43), (72, 40), (114, 40), (118, 43), (118, 56), (128, 56)]
INSIDE = [*NORTH_WALL, *arc(145, 60, 17.5, 19, 193, 527), *((x, 120 - y) for x, y in reversed(NORTH_WALL))]


def draw() -> Sheet:
    sheet = Sheet("The Wicker Gate", "The barrow", paper="#e4e4c6", ink="#2b2a1a")
    sheet.line(smooth([(-2, 84), (12, 80), (16, 62), (30, 60), (54, 60)]), 5, EARTH)
    _mound(sheet)
    _wood(sheet)
    sheet.hatch(INSIDE, EARTH)
    sheet.flags(INSIDE, STONE)
    sheet.line(INSIDE, 0.9)
    sheet.shape(box(46, 56.5, 52.5, 63.5), EARTH, 0)
    for y in (54, 66):
        sheet.thing(sheet.blob(51, y, 3.2, 2.6, 6), CARVED, EARTH, BOLD)
    _wicker(sheet)
    _hall(sheet)
    _throne(sheet)
    sheet.title("The Wicker Gate", 30, 9, 25)
    sheet.compass(168, 110)
    sheet.pin("1. Gate", 27, 60, [(0, 18), (52, 18), (60, 44), (60, 76), (52, 120), (0, 120)])
    sheet.pin("2. Hall", 75, 60, [(54, 50), (63, 35), (122, 35), (124, 54), (124, 66), (122, 85), (63, 85), (54, 70)])
    sheet.pin("3. Throne", 140, 60, [(118, 52), *arc(145, 60, 23, 24.5, 205, 515)[::2], (118, 68)])
    return sheet


def _mound(sheet: Sheet) -> None:
    rim = arc(112, 60, 63, 39)
    sheet.shape(rim, EARTH, THIN)
    for x, y in along(rim, 1.5):
        reach = sheet.chance.uniform(0.04, 0.1)
        sheet.line([(x, y), (x + (112 - x) * reach * 0.7, y + (60 - y) * reach)], FINE * 1.4)


def _wood(sheet: Sheet) -> None:
    for x, y in sheet.scattered(box(0, 0, 180, 120), 10):
        is_clear = ((x - 105) / 79) ** 2 + ((y - 60) / 47) ** 2 < 1 or (x < 36 and abs(y - 80 + x * 0.8) < 14)
        if is_clear or (x > 157 and y > 94):
            continue
        radius, colour = sheet.chance.uniform(4.2, 6), sheet.chance.choice(LEAVES)
        crown = sheet.blob(x, y, radius, radius, 9)
        sheet.shape(moved(circle(x, y, radius + 1), 1, 1.2), sheet.shade(0.22), 0)
        for weight, grown in ((THIN * 2, 0), (0, 0.02)):  # the second round hides the lines inside the crown
            for across, down in crown:
                sheet.shape(circle((across * 3 + x) / 4, (down * 3 + y) / 4, radius * 0.4 + grown), colour, weight)
        sheet.shape(circle(x, y, radius * 0.6), colour, 0)
        sheet.line(arc(x, y, radius * 0.5, radius * 0.5, 0, 100), FINE)


def _wicker(sheet: Sheet) -> None:
    for start, end in ((118, 175), (185, 242)):  # with a hole between them, the size of a boy
        wall = arc(70, 60, 33, 34, start, end)
        sheet.line(moved(wall, 0.8, 0.8), 4.6, sheet.shade(0.25))
        for x, y in along(wall, 0.45):
            withy = turned(arc(0, 0, 2.4, 1.3, 0, 230), x, y, sheet.chance.uniform(0, 360))
            sheet.line(withy, 0.5)
            sheet.line(withy, 0.28, sheet.chance.choice((WILLOW, "#c9a468", "#b08649")))


def _hall(sheet: Sheet) -> None:
    for x in range(78, 114, 10):
        for y in (44.5, 75.5):
            sheet.thing(circle(x, y, 1.9), CARVED, STONE, BOLD)
    sheet.thing(box(81, 56, 111, 64), "#d6d3c2", STONE, BOLD)
    for x in range(84, 111, 6):
        for side in (-1, 1):
            sheet.thing(arc(x, 60 + 6.2 * side, 2.1, 1.3), CARVED, STONE)
            sheet.shape(circle(x, 60 + 6 * side, 0.95), "#d6d3c2", FINE)
            sheet.shape(circle(x, 60 + 2.2 * side, 1.05), STONE, FINE)
    for coin in (87, 93.5, 94.4, 99, 105.3):
        sheet.shape(circle(coin, 60 + sheet.chance.uniform(-0.7, 0.7), 0.55), GOLD, FINE)


def _throne(sheet: Sheet) -> None:
    for patch in ((137, 48), (147, 74), (134, 69), (150, 45)):
        sheet.shape(sheet.blob(*patch, 2.8, 1.9, 12), MOSS, 0)
    for radius, part in ((10, 0.05), (8.2, 0.12)):
        sheet.thing(arc(153, 60, radius * 0.85, radius), sheet.shade(part, STONE), STONE)
    for side in (-1, 1):
        antler = smooth([(157, 60 + 2 * side), (158.5, 60 + 5 * side), (155, 60 + 7.5 * side)])
        sheet.line(antler, BOLD)
        for x, y in along(antler, 1.8):
            sheet.line([(x, y), (x - 1.6, y + 0.2 * side)], THIN)
    sheet.thing(box(151.5, 57, 157.5, 63), CARVED, STONE, BOLD)
    sheet.shape(box(151.5, 58.2, 156, 61.8), "#8f4a3c")
    sheet.shape(circle(153.6, 60, 1), None, BOLD, GOLD)
