"""Which of a book's pictures are worth keeping, and where in its text they go."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from app.exchange.pdf.layout import Block, Box, Illustration, Page, Span, Style, turned
from app.exchange.pdf.paragraphs import NUMBER, STATS

_LEAST_SIDE = 45
_LEAST_PIXELS = 32
_MOST_REPEATS = 2
_LINE_OF_PROSE = 25  # characters. A map's labels are shorter


def worth_keeping(pages: list[Page]) -> Iterator[tuple[Page, Illustration]]:
    """Not ornaments, nor what is on page after page, nor what lies behind the text."""
    repeats = Counter(sign for page in pages for sign in set(map(_sign, page.illustrations)))
    for page in pages:
        for picture in page.illustrations:
            is_small = min(picture.box.width, picture.box.height) < _LEAST_SIDE or min(picture.pixels) < _LEAST_PIXELS
            prose = [line for line in page.lines if len(line.text) > _LINE_OF_PROSE]
            covered = sum(picture.box.holds(line.box) for line in prose)
            is_behind = covered >= 5 or covered > len(prose) / 2
            if not (is_small or is_behind or repeats[_sign(picture)] > _MOST_REPEATS):
                yield page, picture


def as_shown(page: Page, box: Box) -> Box:
    """In shares of the page, the way up that the PDF shows it."""
    shares = (box.left / page.width, box.top / page.height, box.right / page.width, box.bottom / page.height)
    return turned(Box(*(min(max(share, 0), 1) for share in shares)), page.turns_to_show)


def _sign(picture: Illustration) -> tuple[object, ...]:
    return picture.pixels, picture.stored_bytes


def _holds_on_to(block: Block, following: Block) -> bool:
    """A picture between them would break a list, or part a foe from its name."""
    are_items = all(NUMBER.match(each.text) and each.kind == "paragraph" for each in (block, following))
    return are_items or (following.kind == "paragraph" and bool(STATS.search(following.text)))


def with_asides(blocks: list[Block], pages: list[Page], pictures: list[tuple[Page, Box, str]]) -> list[Block]:
    """A picture follows the text above it. Labels, and a picture with no text above, end their page."""
    on_page: dict[int, list[Block]] = defaultdict(list)
    for block in blocks:
        on_page[block.page].append(block)
    for page, box, name in pictures:
        its_blocks = on_page[page.number]
        above = [
            (block.lines[0].baseline, at + 1)
            for at, block in enumerate(its_blocks)
            if block.lines and block.lines[0].baseline < box.top and block.lines[0].box.is_in_line_with(box)
        ]
        place = max(above)[1] if above else len(its_blocks)
        while place < len(its_blocks) and _holds_on_to(its_blocks[place - 1], its_blocks[place]):
            place += 1
        its_blocks.insert(place, Block("picture", page.number, [Span(name, Style(0))]))
    for page in pages:
        if page.labels:
            on_page[page.number].append(Block("labels", page.number, [Span(", ".join(page.labels), Style(0))]))
    return [block for page in pages for block in on_page[page.number]]
