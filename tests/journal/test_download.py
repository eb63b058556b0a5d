import re
import unicodedata
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from PIL import Image

from app.exchange.portraits import illustrate
from app.exchange.vault.markdown import Writer, words
from app.exchange.vault.names import FileNames
from tests.books.reading import png, seat_of, write
from tests.journal.retelling import show, vault_of
from tests.maps.mapping import WEST, new_map

HOSTILE = "<img src=x onerror=alert(1)> ![](http://example.com/x.png) [[Nowhere]] #tag $x$ `= this.file` <% tp %>"


def links_in(vault):
    texts = (text for name, text in vault.items() if name.endswith(".md"))
    return {target for text in texts for target in re.findall(r"(?<!\\)\[\[(.*?)(?:\\?\|.*?)?\]\]", text)}


def fields_of(text):
    return yaml.safe_load(text.split("---\n")[1])


def test_a_journal_opens_as_a_vault_in_which_every_link_leads_somewhere(gm, ann, bob, visit):
    gm.do("journal.add", kind="place", name="The Salt House", here=True)
    marta = gm.do("journal.add", kind="person", name="Marta Vane", text="She keeps the *Salt House*.").result["card"]
    gm.do("journal.add", kind="lead", name="Who rang it: A/B?", text="Marta pays 50.", giver=marta)
    gm.do("journal.add", kind="faction", name="marta vane")
    gm.do("journal.add", kind="person", name="The Spy", to=[seat_of(bob)])
    ann.do("journal.note", card=marta, text="She lies.", private=True)
    ann.do("notes.save", character=ann.character(), text="Ask Marta.")
    letter = write(gm, "| Who | Owes |\n|---|---|\n| Marta | 3 |\n\n- one\n  - two", "A letter")
    illustrate(gm.campaigns, gm.seat, letter, png((40, 40)))
    gm.do("page.show", page=letter)
    gm.do("recap.edit", title="Low water")
    gm.do("say", character=marta, text="Stay out of the Salt House.")
    gm.do("say", character=marta, text="Trust nobody.", to=[seat_of(bob)])
    gm.do("undo", entry=gm.do("say", character=marta, text="A slip.").id)
    vault = vault_of(ann, visit)
    assert sorted(vault) == [
        "Factions/marta vane (2).md",
        "Handouts/A letter.md",
        "Journal.md",
        "Leads/Who rang it A B.md",
        "Notes/Vera’s notes.md",
        "People/Marta Vane.md",
        "Pictures/A letter.webp",
        "Places/The Salt House.md",
        "Sessions/Session 1.md",
    ]
    assert links_in(vault) == {PurePosixPath(name).name.removesuffix(".md") for name in vault} - {"Journal"}
    assert fields_of(vault["Leads/Who rang it A B.md"])["aliases"] == ["Who rang it: A/B?"]
    assert "She keeps the *[[The Salt House|Salt House]]*." in vault["People/Marta Vane.md"]
    assert "words\n\n- “Stay out of the [[The Salt House|Salt House]].”\n\n## Notes" in vault["People/Marta Vane.md"]
    assert "| [[Marta Vane\\|Marta]] | 3 |\n\n- one\n  - two" in vault["Handouts/A letter.md"]
    assert "comes to [[The Salt House]] and meets [[Marta Vane]]" in vault["Sessions/Session 1.md"]
    assert ["She lies." in vault_of(each, visit)["People/Marta Vane.md"] for each in (ann, gm)] == [True, False]


def test_a_map_comes_only_as_the_seat_sees_it(gm, ann, visit):
    cave = new_map(gm, png((200, 100), "red"))
    assert sorted(vault_of(ann, visit)) == ["Journal.md"]
    gm.do("map.show", map=cave)
    gm.do("map.reveal", map=cave, points=WEST)

    def has_red(person):
        (data,) = (data for name, data in vault_of(person, visit).items() if name.startswith("Pictures/"))
        picture = Image.open(BytesIO(data)).convert("RGB")
        pixels = (picture.getpixel((picture.width * x // 10, picture.height // 2)) for x in (2, 8))
        return [red > 200 and green < 60 for red, green, _ in pixels]

    assert (has_red(ann), has_red(gm)) == ([True, False], [True, True])
    assert "mimic" not in str(vault_of(ann, visit))


def test_what_people_typed_stays_text(gm, ann, visit):
    gm.do("journal.add", kind="person", name='x"]]: --- <b>', text=HOSTILE)
    ann.do("page.save", shared=True, title="../../CON", text=f"{HOSTILE}\n\n```dataviewjs\nalert(1)\n```")
    ann.do("entry.star", entry=ann.do("say", text=f"# Big\n{HOSTILE}").id)
    show(gm, "Plain")
    vault = vault_of(ann, visit)
    assert fields_of(vault["People/x --- b.md"].replace(" --- ", " "))["kind"] == "person"
    for text in vault.values():
        drawn = MarkdownIt("commonmark").render(text.partition("\n---\n")[2])
        assert not re.search("<img|<b>|<%|language-|<h1>|<code>=", drawn)
    assert "Nowhere" not in links_in(vault)
    assert not any(".." in name for name in ZipFile(BytesIO(visit(ann, "journal.zip").content)).namelist())


@given(st.lists(st.text() | st.sampled_from(["CON", "nul.txt", "Lpt1 .x", "é", "e\u0301", "É.", "a" * 300, "a.png"])))
def test_file_names_are_safe_and_distinct_everywhere(titles):
    file_names = FileNames()
    names = [file_names.new(title) for title in titles]
    assert len({unicodedata.normalize("NFD", name).lower() for name in names}) == len(titles)
    for name in names:
        assert re.fullmatch(r'(?![. ])[^<>:"/\\|?*#^\[\]\x00-\x1f]+(?<![. ])', name)
        assert not re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", name.partition(".")[0].strip(), re.IGNORECASE)
        assert len(name.encode()) < 120


@pytest.mark.parametrize(
    "text",
    [
        "1. one\n2. two\n   - *deep*",
        "> a\n>\n> b",
        "A [link](https://example.com/a?b=c)",
        "one\ntwo",
        "***",
        "## Title",
    ],
)
def test_plain_markdown_keeps_its_shape(text):
    assert Writer(words, {}).markdown(text) == text.replace("##", "###")
