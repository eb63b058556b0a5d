"""The Lamp at Harrow Pass: the road up from the valley, as a traveller would draw it."""

from sheet import BOLD, FINE, THIN, Sheet, along, arc, between, box, circle, smooth

SNOW, SHADOW, ROCK, FIR, FLAME = "#fcfbff", "#b7b1d2", "#d6d0de", "#6f8a86", "#f0c46a"
# The middle of its foot, and its height.
PEAKS = ((14, 44, 22), (72, 32, 24), (40, 46, 27), (100, 28, 21), (126, 25, 19), (176, 44, 30), (62, 56, 19),
         (168, 72, 25), (146, 88, 20), (172, 104, 21), (124, 106, 15))  # fmt: skip
WEST_BANK = [(-1, 60), (12, 64), (22, 74), (33, 80), (39, 93), (52, 104), (56, 121)]
EAST_BANK = [(74, 121), (67, 102), (55, 90), (48, 75), (33, 66), (20, 55), (-1, 50)]
STAIR = [(78, 78), (98, 73), (82, 67), (101, 61), (87, 55), (104, 50)]


def draw() -> Sheet:
    sheet = Sheet("The Lamp at Harrow Pass", "The climb", paper="#ebe7f0", ink="#2c2350")
    sheet.shape([(-1, 60), *WEST_BANK, (-1, 121)], "#dfe3d6", 0)
    for peak in PEAKS:
        _mountain(sheet, *peak)
    _gorge(sheet)
    _cliff(sheet)
    for road in (
        [(2, 112), (16, 110), (20, 98), (33, 90)],
        [(55, 82), (64, 80), (70, 84), STAIR[0]],
        [STAIR[-1], (110, 46), (116, 54), (128, 54), (142, 50), (138, 42), (149, 37)],
    ):
        sheet.dots(smooth(road), 1.6, 0.36, "#9a4a3a")
    _bridge(sheet)
    _hut(sheet, 124, 49)
    _lamp(sheet, 150, 34)
    for wood in (box(3, 74, 14, 98), box(26, 104, 42, 117), box(82, 96, 100, 102)):
        for x, y in sheet.scattered(wood, 5.5):
            _fir(sheet, x, y)
    sheet.words("To the valley", 12, 116, 2.6)
    sheet.title("Harrow Pass", 25, 9, 20)
    sheet.compass(150, 110)
    sheet.pin("1. Toll bridge", 46, 94, [(0, 50), (30, 58), (66, 66), (74, 88), (76, 120), (0, 120)])
    sheet.pin("2. The stair", 108, 68, [(54, 62), (72, 42), (108, 42), (120, 60), (122, 90), (104, 108), (68, 108)])
    sheet.pin("3. Keeper’s hut", 127, 58, [(100, 34), (132, 32), (146, 46), (146, 66), (116, 68), (100, 50)])
    sheet.pin("4. The lamp", 158, 42, [(124, 0), (180, 0), (180, 56), (142, 56), (126, 36)])
    return sheet


def _mountain(sheet: Sheet, x: float, foot: float, height: float) -> None:
    top = x + sheet.chance.uniform(-2, 2), foot - height

    def slope(to: float, drop: float = 0) -> list[tuple[float, float]]:
        steps = (between(top, (to, foot + drop), step / 6) for step in range(1, 7))
        return [top, *((across + sheet.chance.uniform(-1.1, 1.1), down) for across, down in steps)]

    west, ridge, east = slope(x - height * 0.85), slope(x + 1, 2), slope(x + height * 0.85)
    sheet.shape([*reversed(west), *ridge], SNOW, 0)
    with sheet.within([*reversed(ridge), *east], SHADOW):
        for across, down in along(ridge, 1.1):
            reach = sheet.chance.uniform(0.25, 0.6) * (down - top[1])
            sheet.line([(across, down), (across + reach, down + reach * 0.8)], FINE)
    sheet.line([*reversed(west), *east], BOLD)
    sheet.line(ridge[:-1], THIN)


def _gorge(sheet: Sheet) -> None:
    with sheet.within([*WEST_BANK, *EAST_BANK], "#8f88b3"):
        for x, y in along(EAST_BANK, 0.9):
            sheet.line([(x, y), (x, y + sheet.chance.uniform(2.5, 7))], FINE * 1.5)
        for x, y in along([(-2, 60), (16, 63), (28, 74), (38, 81), (45, 94), (58, 106), (64, 122)], 3.4):
            centre, radius = x + sheet.chance.uniform(-2, 2), sheet.chance.uniform(2.4, 3.8)
            sheet.shape(arc(centre, y, radius * 1.3, radius), SNOW, 0)
            sheet.line(arc(centre, y, radius * 1.3, radius, 190, 350), FINE * 1.5, SHADOW)
    for bank in (WEST_BANK, EAST_BANK):
        sheet.line(bank, BOLD)


def _bridge(sheet: Sheet) -> None:
    deck = smooth([(33, 88), (43, 80), (55, 80)])
    sheet.shape([*deck, (55, 84), (52, 87), *smooth([(51, 86), (44, 82), (38, 91)]), (34, 92)], "#c9bda8", BOLD)
    for x, y in along(deck, 2):
        sheet.line([(x, y), (x, y - 1.8)])
    sheet.line([(x, y - 1.8) for x, y in deck], THIN)


def _cliff(sheet: Sheet) -> None:
    brow = [(68, 72), (73, 58), (81, 50), (94, 47), (107, 51), (114, 62), (119, 80)]
    with sheet.within([*brow, (104, 84), (84, 82), (70, 79)], ROCK):
        for x, y in sheet.scattered(box(68, 47, 119, 84), 3):
            sheet.line([(x, y), (x + 0.3, y + sheet.chance.uniform(1.5, 4))], FINE, sheet.shade(0.5))
    sheet.line(brow, BOLD)
    sheet.line(STAIR, 2.6)
    sheet.line(STAIR, 2.1, SNOW)
    for x, y in along(STAIR, 1.1):
        sheet.line([(x, y - 1), (x, y + 1)], FINE)
    for x, y in STAIR[1:]:
        for level, radius in enumerate((1.3, 0.95, 0.55)):
            sheet.shape(arc(x, y - 1.4 - level * 0.95, radius, 0.55), SHADOW, FINE)


def _hut(sheet: Sheet, x: float, y: float) -> None:
    sheet.shape(box(x + 2.5, y - 12, x + 4.2, y - 7), ROCK)
    sheet.shape(box(x - 6, y - 5.5, x + 6, y + 1), "#b99a7a", BOLD)
    sheet.shape([(x - 7.5, y - 5), (x - 4.5, y - 10), (x + 4.5, y - 10), (x + 7.5, y - 5)], SNOW, BOLD)
    sheet.shape(box(x - 3.8, y - 3.5, x - 1.2, y + 1), "#6b4f45")
    sheet.shape(box(x + 1.2, y - 3.4, x + 3.8, y - 1.2), FLAME)
    sheet.line(smooth([(x + 3.3, y - 12.6), (x + 1.5, y - 14), (x + 4, y - 15.5), (x + 1, y - 17)]), THIN, SHADOW)


def _lamp(sheet: Sheet, x: float, y: float) -> None:
    for radius, part in ((13, 0.06), (10, 0.12)):
        sheet.shape(circle(x, y - 14, radius), sheet.shade(part), 0)
    for across, down in sheet.scattered(box(136, 3, 166, 6), 6):
        sheet.line([(across - 0.7, down), (across + 0.7, down)], FINE)
        sheet.line([(across, down - 0.7), (across, down + 0.7)], FINE)
    sheet.shape(box(x - 6, y - 1, x + 6, y + 1), ROCK, BOLD)
    sheet.shape(box(x - 4, y - 3, x + 4, y - 1), ROCK, BOLD)
    sheet.shape([(x - 2.4, y - 3), (x - 1.3, y - 11), (x + 1.3, y - 11), (x + 2.4, y - 3)], ROCK, BOLD)
    sheet.shape(arc(x, y - 15, 7.5, 5, 0, 180), "#b08d57", BOLD)
    sheet.shape(arc(x, y - 15, 7.5, 1.5), SNOW, BOLD)
    for across in (-6, -3.5, -0.5, 2.5, 5.5):
        sheet.shape([(x + across - 0.6, y - 13.8), (x + across + 0.6, y - 13.8), (x + across, y - 11)], SNOW, FINE)


def _fir(sheet: Sheet, x: float, y: float) -> None:
    sheet.line([(x, y), (x, y - 2)], BOLD)
    for tier in range(3):
        half, base = 2.1 - tier * 0.5, y - 1 - tier * 1.4
        sheet.shape([(x - half, base), (x, base - 2.6), (x + half, base)], FIR, FINE * 1.5)
