"""A font of ornaments may give its bullets out as letters."""

from collections import Counter

from app.exchange.pdf.layout import Line, Page, Span

_LEAST_USES = 4


def mend_bullets(pages: list[Page]) -> None:
    """Such a font is known by setting no words, and the same sign at the start of line after line."""
    lines = [line for page in pages for line in page.lines]
    worded = {span.style.font for line in lines for span in line.spans if len(span.text.strip()) > 1}
    openings = Counter(_sign(line.spans[0]) for line in lines if len(line.spans) > 1 and line.spans[0].text[1:] == " ")
    bullets = {sign for sign, uses in openings.items() if uses >= _LEAST_USES and sign[0] not in worded}
    for page in pages:
        page.lines = [_bulleted(line) if _sign(line.spans[0]) in bullets else line for line in page.lines]


def _sign(span: Span) -> tuple[str, str]:
    return span.style.font, span.text


def _bulleted(line: Line) -> Line:
    return line if line.text[0].isdigit() else Line([line.spans[0]._replace(text="• "), *line.spans[1:]], line.baseline)
