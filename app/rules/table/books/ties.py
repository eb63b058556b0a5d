"""What leads to a section goes on leading to its text, when that becomes part of another."""

from app.rules.core.act import Act
from app.rules.core.documents import Document
from app.rules.core.values import Id
from app.rules.table.books.documents import Section
from app.rules.table.books.handouts import Handout


class TiedToSection(Document):
    """A pin, a card or the party."""

    section: Id | None = None

    def retie(self, gone: Section, heir: Section) -> None:
        self.section = heir.id


def pass_on_ties(act: Act, gone: Section, heir: Section, page: str) -> None:
    """`page` is the heir's."""
    for tied in act.before.all(TiedToSection):
        if tied.section == gone.id:
            act.get(TiedToSection, tied.id).retie(gone, heir)
    for handout in act.before.all(Handout):
        if handout.source and handout.source.section == gone.id:
            source = handout.source.model_copy(update={"section": heir.id, "page": handout.source.page and page})
            act.get(Handout, handout.id).source = source
    linking = (it.id for it in act.before.all(Section) if any(each.leads_to == gone.id for each in it.corrections))
    for section in filter(None, (act.find(Section, each) for each in (heir.id, *linking))):
        _redirect_links(section, gone, heir)


def _redirect_links(section: Section, gone: Section, heir: Section) -> None:
    section.corrections = tuple(
        each.model_copy(update={"leads_to": heir.id}) if each.leads_to == gone.id else each
        for each in section.corrections
    )
