"""Word's automatic numbers, typed out. Mammoth drops a heading's, and starts an interrupted list again at 1."""

import re
from collections import defaultdict
from collections.abc import Iterator
from string import ascii_uppercase
from typing import NamedTuple

from lxml import etree

from app.exchange.documents.word_xml import attribute, insert, value

_DEEPEST_STYLE = 10
_ROMAN = (("C", 100), ("XC", 90), ("L", 50), ("XL", 40), ("X", 10), ("IX", 9), ("V", 5), ("IV", 4), ("I", 1))


class _Level(NamedTuple):
    pattern: str  # such as “Area %1.”
    form: str
    start: int


class _List(NamedTuple):
    family: str  # lists of one family share their count
    levels: dict[int, _Level]
    restarts: dict[int, int]


class _Item(NamedTuple):
    paragraph: etree._Element
    list_id: str
    label: str
    resumes: bool  # its list, after other paragraphs


def type_numbers_out(document: etree._Element, styles_part: etree._Element, numbering: etree._Element) -> None:
    styles = {attribute(style, "styleId"): style for style in styles_part.iterfind("{*}style")}
    items = list(_items(document, styles, _lists(numbering)))
    interrupted = {item.list_id for item in items if item.resumes}
    for item in items:
        style = next(_styles_of(item.paragraph, styles), None)
        style_name = "" if style is None else (value(style, "{*}name") or "").lower()
        if style_name.startswith("heading") or (item.list_id in interrupted and style_name != "list number"):
            _type_out(item)


def _lists(numbering: etree._Element) -> dict[str, _List]:
    families = {
        attribute(family, "abstractNumId"): {
            _whole(attribute(level, "ilvl")): _Level(
                value(level, "{*}lvlText") or "", value(level, "{*}numFmt") or "", _whole(value(level, "{*}start"))
            )
            for level in family.iterfind("{*}lvl")
        }
        for family in numbering.iterfind("{*}abstractNum")
    }
    lists = {}
    for each in numbering.iterfind("{*}num"):
        family = value(each, "{*}abstractNumId") or ""
        starts = {attribute(it, "ilvl"): value(it, "{*}startOverride") for it in each.iterfind("{*}lvlOverride")}
        restarts = {_whole(depth): _whole(start) for depth, start in starts.items() if start}
        lists[attribute(each, "numId")] = _List(family, families.get(family, {}), restarts)
    return lists


def _items(document: etree._Element, styles: dict[str, etree._Element], lists: dict[str, _List]) -> Iterator[_Item]:
    counts: dict[str, dict[int, int]] = defaultdict(dict)
    open_list = ""
    for paragraph in document.iter("{*}p"):
        holders = [paragraph, *_styles_of(paragraph, styles)]
        list_id = _setting(holders, "numId")
        depth = _whole(_setting(holders, "ilvl"))
        its_list = lists.get(list_id)
        level = its_list.levels.get(depth) if its_list else None
        if its_list and level and level.form not in ("bullet", "none"):
            count = counts[its_list.family]
            number = its_list.restarts.pop(depth, count.get(depth, level.start - 1) + 1)
            count = counts[its_list.family] = {above: it for above, it in count.items() if above < depth}
            count[depth] = number
            resumes = depth == 0 and number > 1 and open_list != list_id
            yield _Item(paragraph, list_id, _label(level.pattern, its_list.levels, count), resumes)
        open_list = open_list if depth else list_id


def _styles_of(paragraph: etree._Element, styles: dict[str, etree._Element]) -> Iterator[etree._Element]:
    """Its own, and then those that it is based on."""
    name = value(paragraph, "{*}pPr/{*}pStyle")
    for _ in range(_DEEPEST_STYLE):
        if name is None or name not in styles:
            return
        yield styles[name]
        name = value(styles[name], "{*}basedOn")


def _setting(holders: list[etree._Element], name: str) -> str:
    return next(filter(None, (value(holder, f"{{*}}pPr/{{*}}numPr/{{*}}{name}") for holder in holders)), "")


def _whole(digits: str | None) -> int:
    return int(digits) if digits and re.fullmatch(r"[0-9]{1,4}", digits) else 0


def _label(pattern: str, levels: dict[int, _Level], count: dict[int, int]) -> str:
    def written(place: re.Match[str]) -> str:
        depth = int(place[1]) - 1
        return _numeral(count.get(depth, levels[depth].start), levels[depth].form) if depth in levels else ""

    return re.sub(r"%([1-9])", written, pattern[:40])


def _numeral(number: int, form: str) -> str:
    numeral = str(number)
    if form.endswith("Letter") and 0 < number <= len(ascii_uppercase):
        numeral = ascii_uppercase[number - 1]
    elif form.endswith("Roman") and 0 < number < 400:
        numeral = ""
        for letters, worth in _ROMAN:
            times, number = divmod(number, worth)
            numeral += letters * times
    return numeral.lower() if form.startswith("lower") else numeral


def _type_out(item: _Item) -> None:
    settings = item.paragraph.find("{*}pPr")
    assert settings is not None  # they are what made it an item
    unnumbered = insert(settings, 0, "numPr")  # it goes first, since mammoth reads only the first
    insert(unnumbered, 0, "numId", "0")
    insert(unnumbered, 0, "ilvl", "0")
    insert(insert(item.paragraph, 1, "r"), 0, "t").text = f"{item.label} "
