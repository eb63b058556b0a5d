"""Lot Forty-One: an auction house with a yard, beside the railway."""

from sheet import BOLD, FINE, WALL, Sheet, box, circle, smooth, turned

YARD, FLOOR = box(10, 20, 50, 88), box(50, 20, 130, 88)
OFFICE, STRONGROOM = box(130, 20, 170, 56), box(130, 56, 170, 88)
STONE, OAK, WOOD, STEEL, BALLAST = "#d9d2c2", "#ecd9b4", "#b98a58", "#b9bcba", "#cfc6b2"
LEATHERS = ("#a5673f", "#7d5a44", "#c39a62", "#6f7f72", "#8f4a3c", "#5f6b7d")


def draw() -> Sheet:
    sheet = Sheet("Lot Forty-One", "The saleroom", paper="#efe6d0", ink="#33221c")
    _goods_line(sheet)
    sheet.shape(box(51.5, 21.5, 172, 90), sheet.shade(0.22), 0)
    _yard(sheet)
    _sale_floor(sheet)
    _office(sheet)
    _strongroom(sheet)
    for room in (FLOOR, OFFICE, STRONGROOM):
        sheet.shape(room, None, WALL)
    sheet.shape(box(131, 57, 169, 87), None, WALL)
    sheet.door(50, 54, 90, OAK, 12)
    sheet.door(130, 44, 90, OAK)
    sheet.shape(box(128.6, 68, 132.4, 76), STEEL, BOLD)
    sheet.shape(circle(130.5, 72, 1.2), "#fffaf0")
    for x in (66, 90, 114, 150):
        sheet.window(x, 20, 0)
    sheet.shape(circle(155, 18.2, 0.9), STEEL)  # the drainpipe
    sheet.title("Harbin & Daughters", 38, 9, 28)
    sheet.compass(166, 11.5)
    sheet.pin("1. Yard", 31, 58, box(6, 17, 52, 91))
    sheet.pin("2. Sale floor", 88, 54, box(48, 17, 133, 91))
    sheet.pin("3. Office", 141, 45, box(128, 17, 173, 57.5))
    sheet.pin("4. Strongroom", 141, 72, box(128, 55, 173, 91))
    sheet.pin("5. The goods line", 90, 95, box(0, 88, 180, 120))
    return sheet


def _yard(sheet: Sheet) -> None:
    sheet.cobbles(YARD, STONE)
    sheet.line([(50, 20), (10, 20), (10, 46)], 0.8)
    sheet.line([(10, 62), (10, 88), (24, 88)], 0.8)
    sheet.line([(32, 88), (50, 88)], 0.8)
    for x, y in ((10, 46), (10, 62), (24, 88), (32, 88)):
        sheet.shape(box(x - 1, y - 1, x + 1, y + 1), STONE, BOLD)
    for part, colour in (
        (box(-5.6, -8, 5.6, -4.5), sheet.ink),
        (box(-5.6, 6, 5.6, 9.5), sheet.ink),
        (box(-4.2, 4, 4.2, 12), "#5d7a68"),
        (box(-5, -11, 5, 5), "#6f8f7b"),
        (box(-3.8, 5.2, 3.8, 7), "#cfe2e6"),
    ):
        sheet.thing(turned(part, 22, 35, -8), colour, STONE)
    sheet.thing(box(39, 76, 46, 84), WOOD, STONE)
    sheet.shape(box(42.5, 76, 46, 84), sheet.shade(0.25, WOOD))
    sheet.dots(smooth([(42, 75.5), (40, 69), (32, 75), (24, 70), (17, 77)]), 0.8, 0.28)
    for across, down in ((45, 25), (41, 24), (45.5, 29.2)):
        sheet.thing(circle(across, down, 1.9), WOOD, STONE)
        sheet.shape(circle(across, down, 1.3), None, FINE)


def _sale_floor(sheet: Sheet) -> None:
    sheet.boards(FLOOR, OAK)
    for y in (27, 36, 45, 63, 72, 81):
        for x in range(58, 116, 7):
            long, wide = sheet.chance.uniform(1.8, 2.8), sheet.chance.uniform(1.8, 2.9)
            degrees = sheet.chance.uniform(-9, 9) + (72 - y) * 0.35  # every handle points at the strongroom
            sheet.shape(turned(box(long, -0.7, long + 0.7, 0.7), x, y, degrees))
            sheet.thing(turned(box(-long, -wide, long, wide), x, y, degrees), sheet.chance.choice(LEATHERS), OAK)
            for strap in (-wide / 2, wide / 2):
                sheet.line(turned([(-long, strap), (long, strap)], x, y, degrees), FINE)
            sheet.shape(turned(box(-0.6, -0.4, 0.6, 0.4), x, y, degrees + 20), "#fffaf0", 0)
    sheet.thing(box(120, 50, 127, 60), WOOD, OAK)
    sheet.thing(box(121, 52.5, 124, 57.5), sheet.shade(0.25, WOOD), WOOD)


def _office(sheet: Sheet) -> None:
    sheet.boards(OFFICE, OAK)
    sheet.shape(box(143, 26, 165, 47), "#b5614e")
    sheet.shape(box(144.5, 27.5, 163.5, 45.5), None, BOLD, "#e6c690")
    sheet.thing(circle(154, 30.5, 2.3), "#7d5a44", "#b5614e")
    sheet.thing(box(146.5, 33, 161.5, 40), WOOD, "#b5614e")
    for left in (151.5, 154):
        sheet.shape(box(left, 34.7, left + 2.5, 38.2), "#fffaf0", FINE)
    for x, y, radius, colour in ((148.8, 35.3, 1.3, "#f3d276"), (158.6, 35, 0.7, "white"), (159.4, 38, 0.7, "white")):
        sheet.shape(circle(x, y, radius), colour, FINE)
    for left in range(148, 168, 5):
        sheet.thing(box(left, 51.5, left + 5, 55), WOOD, OAK)


def _strongroom(sheet: Sheet) -> None:
    sheet.flags(STRONGROOM, "#d5d6d0", 6)
    sheet.shape(turned(box(-1, -3, 1, -2), 155, 72, 12))
    sheet.thing(turned(box(-3.4, -2.2, 3.4, 2.2), 155, 72, 12), "#8b8f92", "#d5d6d0", BOLD)


def _goods_line(sheet: Sheet) -> None:
    sheet.cobbles(box(0, 99, 180, 116), BALLAST)
    for x in range(1, 180, 4):
        sheet.shape(box(x, 101.5, x + 1.5, 113.5), "#9a7b5a", FINE)
    for y in (104, 111):
        sheet.shape(box(-1, y - 0.35, 181, y + 0.35), STEEL)
    sheet.thing(box(119, 95, 127, 96.6), "#b5402f", sheet.paper)
    sheet.shape(box(124.5, 95, 125.7, 96.6), "#fffaf0", FINE)
    sheet.thing(circle(118.5, 95.8, 1.4), "#f3d276", sheet.paper, BOLD)
