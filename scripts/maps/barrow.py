"""The Wicker Gate: a king's barrow in a wood, behind a wall of willow."""

from sheet import BOLD, FINE, THIN, Sheet, along, arc, box, circle, moved, smooth, turned

EARTH, STONE, CARVED, WILLOW, GOLD, MOSS = "#cbbd96", "#efe9d8", "#b9b8a8", "#8a6437", "#e2b647", "#9aab6f"
WATER, STRAW, PATH = "#7fb0b0", "#e6d6a4", "#d3c8a6"
LEAVES = ("#a9b27a", "#c9a85c", "#c08552", "#8fa273")

HALL = [(68, 49), (71, 46), (113, 46), (116, 49), (116, 71), (113, 74), (71, 74), (68, 71)]
WELL = circle(98, 29, 11)
KENNEL = smooth([(95, 81), (109, 80), (115, 91), (107, 101), (90, 100), (76, 94), (79, 82), (95, 81)])
HOARD = [(128, 82), (146, 82), (146, 91), (141, 96), (128, 96)]
THRONE = arc(146, 56, 17.5, 19)
PASSAGES = (
    box(52, 56.5, 69, 63.5),
    box(95, 38, 101, 47),
    box(89, 73, 95, 83),
    box(112, 87, 129, 91),
    box(115, 56.5, 131, 63.5),
    box(138, 72, 142, 83),
)


def draw() -> Sheet:
    sheet = Sheet("The Wicker Gate", "The barrow", paper="#e4e4c6", ink="#2b2a1a")
    sheet.line(smooth([(-2, 84), (12, 80), (16, 62), (30, 60), (54, 60)]), 5, PATH)
    _mound(sheet)
    _wood(sheet)
    _chambers(sheet)
    for furnish in (_wicker, _hall, _well, _kennel, _hoard, _throne):
        furnish(sheet)
    sheet.title("The Wicker Gate", 30, 9, 25)
    sheet.compass(170, 111)
    _pins(sheet)
    return sheet


def _pins(sheet: Sheet) -> None:
    """From the gate the party sees all round the mound, so its shape is the whole sheet but for the inside."""
    round_the_mound = arc(113, 60, 56, 46)
    sheet.pin("1. Gate", 26, 60, [(180, 60), (180, 0), (0, 0), (0, 120), (180, 120), (180, 60), *round_the_mound[::-1]])
    sheet.pin("2. Hall", 73, 60, [(54, 44), (122, 41), (124, 60), (122, 78), (54, 78)])
    sheet.pin("3. Well", 98, 40, [(56, 46), (70, 22), (96, 12), (120, 12), (118, 28), (122, 43)])
    sheet.pin("4. Kennel", 93, 88, [(56, 76), (122, 76), (120, 92), (122, 108), (96, 108), (70, 98)])
    sheet.pin("5. Hoard", 133, 89, [(118, 78), (168, 78), (150, 102), (118, 108)])
    sheet.pin("6. Throne", 140, 56, [(116, 12), (150, 20), (171, 46), (171, 79), (118, 79)])


def _mound(sheet: Sheet) -> None:
    rim = arc(113, 60, 63, 52)
    sheet.shape(rim, EARTH, THIN)
    for x, y in along(rim, 1.5):
        reach = sheet.chance.uniform(0.04, 0.09)
        sheet.line([(x, y), (x + (113 - x) * reach * 0.8, y + (60 - y) * reach)], FINE * 1.4)


def _chambers(sheet: Sheet) -> None:
    """All the walls go down before any floor, which then covers those where two chambers meet."""
    built = (*PASSAGES, HALL, WELL, HOARD, THRONE)
    for outline in (*built, KENNEL):
        sheet.hatch(outline, EARTH)
    for outline in (*built, KENNEL):
        sheet.shape(outline, None, 1.8)
    for outline in built:
        sheet.flags(outline, STONE)
    sheet.cobbles(KENNEL, STRAW)
    sheet.shape(box(46, 56.5, 53, 63.5), PATH, 0)
    for y in (54, 66):
        sheet.thing(sheet.blob(51, y, 3.2, 2.6, 6), CARVED, EARTH, BOLD)


def _wood(sheet: Sheet) -> None:
    for x, y in sheet.scattered(box(0, 0, 180, 120), 8):
        is_clear = ((x - 104) / 77) ** 2 + ((y - 60) / 58) ** 2 < 1 or (x < 36 and abs(y - 80 + x * 0.8) < 14)
        if is_clear or (x > 160 and y > 96):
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
    for x in range(76, 114, 11):
        for y in (49.5, 70.5):
            sheet.thing(circle(x - 1, y, 1.6), CARVED, STONE, BOLD)
    sheet.thing(box(80, 56.5, 110, 63.5), "#d6d3c2", STONE, BOLD)
    for x in range(83, 110, 6):
        for side in (-1, 1):
            sheet.thing(arc(x, 60 + 5.6 * side, 2.1, 1.3), CARVED, STONE)
            sheet.shape(circle(x, 60 + 5.4 * side, 0.95), "#d6d3c2", FINE)
            sheet.shape(circle(x, 60 + 1.9 * side, 1), STONE, FINE)
    for coin in (86, 92.5, 93.4, 98, 104.3):
        sheet.shape(circle(coin, 60 + sheet.chance.uniform(-0.6, 0.6), 0.55), GOLD, FINE)


def _well(sheet: Sheet) -> None:
    sheet.thing(circle(98, 28, 7), CARVED, STONE, BOLD)
    for degrees in range(0, 360, 24):
        sheet.line(turned([(5, 0), (7, 0)], 98, 28, degrees), FINE)
    sheet.shape(circle(98, 28, 5.3), WATER, BOLD)
    for radius in (1.2, 2.5, 3.9):
        sheet.line(arc(98, 28, radius, radius, radius * 70, radius * 70 + 270), FINE * 1.5, "#e6f2ee")
    for x, y in ((90.5, 33), (105, 34)):
        sheet.shape(sheet.blob(x, y, 1.6, 1.3, 10), MOSS, 0)


def _kennel(sheet: Sheet) -> None:
    for x, y, degrees in ((84, 89, 70), (90, 95, 10), (101, 96, -10), (108, 93, -50), (104, 85, 200)):
        sheet.thing(sheet.blob(x, y, 3.8, 3, 12), "#d2b56f", STRAW, FINE)
        for leg in (-1.5, -0.8, 0.8, 1.4):
            sheet.line(turned([(leg, 0), (leg + 0.3, 2)], x, y, degrees), BOLD, WILLOW)
        sheet.line(turned([(-2, 0), (-3.2, -1)], x, y, degrees), BOLD, WILLOW)
        sheet.shape(turned(arc(0, 0, 2.1, 1), x, y, degrees), "#b08649")
        sheet.shape(turned([(1.5, -0.3), (1.7, -1.9), (2.3, -1.2), (3.6, -0.6), (2.3, 0.2)], x, y, degrees), "#b08649")


def _hoard(sheet: Sheet) -> None:
    for x, y in ((140, 91), (134, 93.5)):
        for _ in range(26):
            sheet.shape(circle(sheet.chance.gauss(x, 1.3), sheet.chance.gauss(y, 0.8), 0.5), GOLD, FINE)
    for left in (129, 141.6):
        sheet.thing(box(left, 83, left + 3.6, 85.4), WILLOW, STONE)


def _throne(sheet: Sheet) -> None:
    for patch in ((138, 44), (148, 70), (135, 65), (151, 41)):
        sheet.shape(sheet.blob(*patch, 2.8, 1.9, 12), MOSS, 0)
    for radius, part in ((10, 0.05), (8.2, 0.12)):
        sheet.thing(arc(154, 56, radius * 0.85, radius), sheet.shade(part, STONE), STONE)
    for side in (-1, 1):
        antler = smooth([(158, 56 + 2 * side), (159.5, 56 + 5 * side), (156, 56 + 7.5 * side)])
        sheet.line(antler, BOLD)
        for x, y in along(antler, 1.8):
            sheet.line([(x, y), (x - 1.6, y + 0.2 * side)], THIN)
    sheet.thing(box(152.5, 53, 158.5, 59), CARVED, STONE, BOLD)
    sheet.shape(box(152.5, 54.2, 157, 57.8), "#8f4a3c")
    sheet.shape(circle(154.6, 56, 1), None, BOLD, GOLD)
