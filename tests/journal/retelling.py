"""Reading recaps and searching, as any seat does."""

from io import BytesIO
from zipfile import ZipFile

from app.play.analysis.recap import recap
from app.play.analysis.search import Search, search
from app.web.rulebook import Rulebooks

RULEBOOKS = Rulebooks()


def recap_for(person, session=None, **more):
    return recap(person.campaigns.log, person.seat, session, **more)


def words_of(told):
    return " ".join(sentence.text for sentence in told.sentences)


def story(person, session=None):
    return words_of(recap_for(person, session))


def results(person, q, **more):
    return search(person.campaigns, RULEBOOKS, person.seat, Search(q=q, **more)).results


def found(person, q, kind=None):
    return [each.title for each in results(person, q) if kind in (None, each.kind)]


def show(gm, title, text="Words.", **more):
    page = gm.do("page.add", title=title, text=text).created[0]
    return gm.do("page.show", page=page, title=title, **more)


def vault_of(person, visit):
    """Each file of their download, by its path inside the vault."""
    archive = ZipFile(BytesIO(visit(person, "journal.zip").content))
    files = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    return {name: data.decode() if name.endswith(".md") else data for name, data in files.items()}
