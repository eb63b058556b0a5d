"""Changing one section of a page, and removing a whole adventure."""

from contextlib import suppress
from functools import cache, partial

from app.rules.core.act import Act
from app.rules.core.action import Who, action, preview
from app.rules.core.audience import GM_ONLY, Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.errors import Insist, Missing, Refusal
from app.rules.core.matching import same_name
from app.rules.core.values import Count, Name, Prose, Value, Whole
from app.rules.core.words import plural
from app.rules.table.adventure.links import Renaming, mend_links, renamed_headings
from app.rules.table.adventure.markup import blocks_of
from app.rules.table.adventure.outline import section_at, text_of
from app.rules.table.prep.notebook import CHANGED_MEANWHILE, ForPage, Page, write_on
from app.rules.table.prep.random_tables import RandomTable
from app.rules.table.prep.tables.reading import read_table


class InSection(ForPage):
    line: Count = 0


class SectionText(Value):
    page: str
    line: int
    revision: int
    title: str
    text: str


@preview("rewrite")
def section_text(table: Table, viewer: Viewer, params: InSection) -> SectionText:
    """The Markdown of one section."""
    require_gm(viewer)
    page = table.find(Page, params.page)
    if page is None:
        raise Missing("That page is not at this table.")
    first, end, title = section_at(page.text, params.line)
    text = text_of(page.text, first, end)
    return SectionText(page=page.id, line=first, revision=page.revision, title=title or page.title, text=text)


class Rewrite(InSection):
    text: Prose = ""
    revision: Whole | None = None  # the one that the writer started from


@action("page.rewrite", Who.GM)
def rewrite_section(act: Act, params: Rewrite) -> None:
    """Replace the section of a page that holds a line. Its random tables, and links to its headings, follow."""
    page = act.get(Page, params.page)
    if params.revision not in (None, page.revision):
        raise Refusal(CHANGED_MEANWHILE, Insist("Replace it with mine", {"revision": page.revision}))
    first, end, title = section_at(page.text, params.line)
    lines = page.text.split("\n")
    old = page.model_copy()
    _follow_tables(act, text_of(page.text, first, end), params.text)
    gap = [""] if lines[end:] else []
    write_on(act, page, "\n".join([*lines[:first], params.text.strip("\n"), *gap, *lines[end:]]))
    act.announce(f"The GM edits {title or page.title}", to=GM_ONLY)
    if titles := renamed_headings(old, page):
        _follow_links(act, Renaming(act.before, page, titles))
    act.report(page=page.id, revision=page.revision)


def _follow_links(act: Act, renaming: Renaming) -> None:
    """Not on pages that players can read, where a link's new words could give something away."""
    for page in act.all(Page):
        if page.shared or page.showings:
            continue
        if (text := mend_links(page.text, cache(partial(renaming.new_target, page)))) != page.text:
            _follow_tables(act, page.text, text)
            write_on(act, page, text)
            act.say(f"Links in {page.title} follow the new heading", to=GM_ONLY)


def _follow_tables(act: Act, old: str, new: str) -> None:
    before = blocks_of(old)
    after = blocks_of(new)
    for table in act.before.all(RandomTable):
        source = next((block for block in before if block.text == table.text), None)
        olds, news = ([block for block in each if source and block.kind == source.kind] for each in (before, after))
        if source and len(olds) == len(news) and (text := news[olds.index(source)].text) != table.text:
            _reread(act, act.get(RandomTable, table.id), text)


def _reread(act: Act, table: RandomTable, text: str) -> None:
    for chosen_dice in (table.chosen_dice, None):
        with suppress(Refusal):
            table.dice, table.rows, _ = read_table(text, chosen_dice)
            table.text = text
            table.chosen_dice = chosen_dice
            return
    act.say(f"The table {table.name} keeps its old rows, because the new ones do not fit its dice", to=GM_ONLY)


class ForAdventure(Value):
    adventure: Name


@action("adventure.remove", Who.GM)
def remove_adventure(act: Act, params: ForAdventure) -> None:
    """Delete an adventure's pages. Its foes and tables stay, and so do the passages that were shown."""
    pages = [page for page in act.all(Page) if page.adventure and same_name(page.adventure, params.adventure)]
    if not pages:
        raise Missing(f"This campaign has no adventure called “{params.adventure}”.")
    for page in pages:
        act.remove(page)
    act.announce(f"The GM removes {params.adventure}: {plural(len(pages), 'page')}", to=GM_ONLY)
