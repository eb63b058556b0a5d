"""Books stand side by side, and a new version of one loses nothing of the GM's."""

import json
import random
from itertools import count

import pytest

from app.exchange.files import Upload
from app.exchange.imports import read_upload
from app.exchange.packs import export_pack
from app.play.campaigns.bookmarks import save_bookmark
from app.rules.table.books.playing import Bookmark
from app.rules.table.files.books import earlier_version_of
from tests.books.reading import ask, bring, buttons_of, edit, preview, room, sections, text_of, whole_text, zipped
from tests.exchange.moving import assert_comes_back
from tests.exchange.uploading import imported

pytestmark = pytest.mark.parametrize("rules", ["stress"])


def cult(title, hp, omen):
    return f"""# {title}

A tale.

## Upstairs

### 1. Hall

Here wait 2 Cultists. In a jar: 12 gp.

### 2. Study

Books about {omen}. On to [[Crypt]].

## Below

### 3. Crypt

Bones lie in rows along both of its long walls.

### Cultist

{hp} HP, 10 STR, dagger (d6)

### Random Encounters

| d2 | Who |
|---|---|
| 1 | A {omen} |
| 2 | 3 Cultists |
"""


ABBEY, WRECK = cult("The Abbey", 3, "crow"), cult("The Wreck", 9, "gull")


def piece(gm, name, book):
    prep = gm.view.prep
    return next(each for each in (*prep.bestiary, *prep.tables) if (each.name, each.book) == (name, book))


def changes(report):
    return {
        (it.name, it.change + " clash" * it.clash)
        for it in report.content
        if it.kind != "page" and it.change != "unchanged"
    }


def test_each_book_brings_on_its_own_cultist_and_rolls_its_own_table(gm):
    books = {bring(gm, text).book: its for text, its in ((ABBEY, (3, "A crow")), (WRECK, (9, "A gull")))}
    for book, (hp, omen) in books.items():
        made = gm.do("steps.run", **buttons_of(room(gm, "1. Hall", book))[0].params).created
        assert [gm.sees(each).hp for each in made] == [hp, hp]
        (table,) = room(gm, "Random Encounters", book).blocks[1].tables
        assert gm.do("table.roll", table=table.id, d2=1).result["text"] == omen
        gm.do("table.roll", table=table.id, d2=2)
        assert ask(gm, "section").rolled.result.buttons[0][0].foe.foe == piece(gm, "Cultist", book).id
        assert buttons_of(room(gm, "2. Study", book))[0].leads_to.section == room(gm, "3. Crypt", book).section


def test_two_pastes_that_begin_alike_and_two_parts_of_a_folder_are_two_books(gm):
    for words in ("Snow falls. It is cold.", "Sand blows. It is hot."):
        bring(gm, f"## Introduction\n\n{words}\n\n## Rooms\n\nThere are none.", "")
        bring(gm, zipped({"Vault/Index.md": words, "Vault/More.md": "More."}), "vault.zip")
    assert len(gm.view.prep.books) == 4
    assert [whole_text(gm).count(word) for word in ("Snow", "Sand")] == [2, 2]


def test_the_same_file_twice_is_one_book_and_an_older_one_brings_nothing_back(party, gm):
    book = bring(gm, ABBEY).book
    before = party.state()
    again = bring(gm, ABBEY.replace("\n", "\r\n").encode("utf-16"), "copy of abbey.md")
    assert (again.book, again.changes_anything, party.state()) == (book, False, before)
    bring(gm, ABBEY.replace("A tale", "A story"), book=book)
    before = party.state()
    assert (bring(gm, ABBEY).book, party.state()) == (book, before)


def test_a_namesake_is_pointed_out_and_left_alone(gm):
    book = bring(gm, ABBEY).book
    for text in (cult("The Abbey", 4, "rook"), ABBEY.replace("The Abbey", "Abbey, second printing")):
        report = preview(gm, text)
        assert ([each.id for each in report.namesakes], report.book) == ([book], None)
        assert "“The Abbey”" in report.warnings[-1]
    assert bring(gm, cult("The Abbey", 4, "rook")).book != book
    assert "rook" not in whole_text(gm, book)


def test_a_file_is_taken_for_a_new_version_only_when_it_plainly_is_one(gm):
    book = bring(gm, ABBEY).book
    bring(gm, "# The Mill\n\n## 1. Wheel\n\nWet.\n\n## 2. Loft\n\nDry.")

    def guess(text):
        earlier = earlier_version_of(gm.seat.campaign.table, read_upload(gm.seat, Upload(text.encode(), "a.md")).pages)
        return earlier and earlier.id

    assert guess(ABBEY.replace("Bones", "Skulls")) == guess(ABBEY.replace("The Abbey", "Abbey, mended")) == book
    assert guess("# The Abbey\n\n## 1. Nave\n\nHigh.\n\n## 2. Cell\n\nLow.") is None
    assert guess("# The Abbey\n\n### 3. Crypt\n\nBones lie in rows along both of its long walls.") is None


def test_a_comparison_has_the_words_without_their_markdown(gm):
    book = bring(gm, ABBEY).book
    report = preview(gm, ABBEY.replace("Bones", "**Old** [skulls](#Hall)").replace("Books", "*Books*"), book=book)
    study, crypt = (each for each in report.content if each.kind == "section")
    assert (study.differences, bool(study.fields)) == ((), True)
    assert [each.words for each in crypt.differences][:3] == ["3. Crypt", "Bones", "Old skulls"]


def test_the_preview_says_who_changed_what_and_the_gms_stands_unless_they_choose(party, gm):
    book = bring(gm, ABBEY).book
    edit(gm, room(gm, "1. Hall"), "In a jar", "In a boot")
    edit(gm, room(gm, "2. Study"), "Books", "Scrolls")
    gm.do("content.edit", content=piece(gm, "Cultist", book).id, sheet={"armor": 2})
    second = cult("The Abbey", 3, "raven").replace("Bones", "Skulls")
    before = party.state()
    report = preview(gm, second, book=book)
    assert changes(report) == {
        *(("1. Hall", "kept"), ("Cultist", "kept"), ("2. Study", "kept clash")),
        *(("3. Crypt", "updated"), ("Random Encounters", "updated")),
    }
    (clash,) = (each for each in report.content if each.clash)
    assert [(it.only_in, it.words) for it in clash.differences if it.only_in][:2] == [
        ("mine", "Scrolls"),
        ("theirs", "Books"),
    ]

    done = bring(gm, second, book=book)
    assert all(words in whole_text(gm) for words in ("In a boot", "Scrolls about crow", "Skulls", "A raven"))
    assert piece(gm, "Cultist", book).sheet.armor == 2
    gm.do("undo", entry=done.entry)
    assert party.state() == before
    bring(gm, second, book=book, replace=(clash.id,))
    assert all(words in whole_text(gm) for words in ("In a boot", "Books about raven"))


def test_the_gms_layer_and_place_outlast_renamed_chapters_and_renumbered_rooms(campaigns, gm):
    book = bring(gm, ABBEY).book
    hall, crypt = room(gm, "1. Hall"), room(gm, "3. Crypt")
    gm.do("treasure.take", **buttons_of(hall)[1].treasure.model_dump())
    gm.do("section.note", section=hall.section, text="Burnt.")
    gm.do("section.visit", section=hall.section)
    gm.do("button.set", section=hall.section, words="2 Cultists")
    save_bookmark(campaigns, gm.seat, Bookmark(section=crypt.section))
    second = ABBEY.replace("Upstairs", "Above").replace("Below", "Under").replace("3. Crypt", "4. Vault")
    bring(gm, second.replace("### 1. Hall", "### 1. Porch\n\nMud.\n\n### 1a. Great Hall"), book=book)

    assert [page.title for page in gm.view.prep.pages] == ["The Abbey", "Above", "Under"]
    hall = room(gm, "1a. Great Hall")
    assert (hall.notes[0].text, hall.visited, [each.is_taken for each in buttons_of(hall)]) == ("Burnt.", True, [True])
    assert ask(gm, "section").section.title == "4. Vault"
    assert buttons_of(room(gm, "2. Study"))[0].leads_to.title == "4. Vault"


def test_what_either_side_added_or_deleted_stays_so(gm):
    book = bring(gm, ABBEY).book
    edit(gm, room(gm, "1. Hall"), "12 gp.", "12 gp.\n\n### 1b. Closet\n\nMine.")
    gm.do("page.rewrite", section=room(gm, "3. Crypt").section, text="")
    gm.do("content.remove", content=piece(gm, "Random Encounters", book).id)
    without_the_study = ABBEY.replace("### 2. Study\n\nBooks about crow. On to [[Crypt]].", "### 5. Belfry\n\nBats.")
    report = bring(gm, without_the_study, book=book)
    titles = [each.title for each in sections(gm)]
    assert titles == ["The Abbey", "1. Hall", "1b. Closet", "5. Belfry", "Cultist", "Random Encounters"]
    assert ("2. Study", "removed") in changes(report)
    assert not any(table.book for table in gm.view.prep.tables)


def test_a_section_with_a_note_stays_when_the_publisher_drops_it(gm):
    book = bring(gm, ABBEY).book
    gm.do("section.note", section=room(gm, "2. Study").section, text="Ida hid here.")
    report = bring(gm, ABBEY.replace("### 2. Study\n\nBooks about crow. On to [[Crypt]].", ""), book=book)
    assert (changes(report), room(gm, "2. Study").notes[0].text) == ({("2. Study", "kept clash")}, "Ida hid here.")


def test_a_book_is_removed_with_what_it_owns_but_for_what_an_encounter_needs(party, gm):
    abbey, wreck = bring(gm, ABBEY).book, bring(gm, WRECK).book
    gm.do("encounter.save", fields={"name": "Mass", "groups": [{"creature": piece(gm, "Cultist", abbey).id}]})
    before = party.state()
    entry = gm.do("book.remove", book=abbey)
    assert {each.book for each in (*gm.view.prep.pages, *gm.view.prep.tables)} - {""} == {wreck}
    assert gm.view.prep.encounters[0].cast == ("Cultist",)
    gm.do("undo", entry=entry.id)
    assert party.state() == before


def test_a_page_that_an_undo_brings_back_after_its_book_has_gone_is_a_note(gm):
    book = bring(gm, ABBEY).book
    deletion = gm.do("page.remove", page=room(gm, "1. Hall").page)
    gm.do("book.remove", book=book)
    gm.do("undo", entry=deletion.id)
    assert [(each.title, each.book) for each in sections(gm)] == [("1. Hall", ""), ("2. Study", "")]


def test_books_with_namesakes_travel_in_a_pack_and_stay_apart(campaigns, gm, new_party):
    abbey = bring(gm, ABBEY).book
    bring(gm, cult("The Abbey", 9, "gull"))
    gm.do("page.add", title="Mine", text="# Cultist\n\n1 HP, 3 STR, fork (d4)")
    gm.do("encounter.save", fields={"name": "Mass", "groups": [{"creature": piece(gm, "Cultist", abbey).id}]})
    pack = export_pack(campaigns, gm.seat, with_starter=False).data
    friend = new_party().gm
    imported(friend, pack)
    assert json.loads(export_pack(campaigns, friend.seat, with_starter=False).data) == json.loads(pack)
    cultists = (buttons_of(each)[0].foe.foe for each in sections(friend) if each.title == "Cultist")
    assert [ask(friend, "entrance", foe=each).sheet.hp for each in cultists] == [9, 3, 1]
    assert (
        friend.sees(friend.do("encounter.start", encounter=friend.view.prep.encounters[0].encounter.id).created[0]).hp
        == 3
    )
    assert not imported(friend, pack).changes_anything


class Publisher:
    """A book that changes from one printing to the next. Every room has words that no other has."""

    def __init__(self, chance, numbers):
        self.chance, self.numbers = chance, numbers
        self.chapters = [[self.word(), [self.room() for _ in range(3)]] for _ in range(2)]
        self.hp = 3
        self.book = None

    def word(self):
        return f"W{next(self.numbers)}x"

    def room(self):
        return [self.word(), [self.word() for _ in range(6)]]

    def revise(self):
        chapter, other = self.chance.sample(self.chapters, 2)
        rooms = chapter[1]
        one = self.chance.choice(rooms)
        match self.chance.choice(["text", "heading", "chapter", "add", "drop", "move", "foe"]):
            case "text":
                one[1][self.chance.randrange(6)] = self.word()
            case "heading":
                one[0] = self.word()
            case "chapter":
                chapter[0] = self.word()
            case "add":
                rooms.insert(self.chance.randint(0, len(rooms)), self.room())
            case "drop" | "move" as change if len(rooms) > 1:
                rooms.remove(one)
                other[1] += [one] * (change == "move")
            case "foe":
                self.hp += 1

    @property
    def text(self):
        chapters = (
            f"## {title}\n\n" + "".join(f"### {name}\n\n{' '.join(words)}.\n\n" for name, words in rooms)
            for title, rooms in self.chapters
        )
        return f"# Same Title\n\nA tale.\n\n{''.join(chapters)}## Cultist\n\n{self.hp} HP, 10 STR, dagger (d6)"


@pytest.mark.parametrize("seed", range(6))
def test_over_random_runs_no_edit_is_lost_no_other_book_changes_and_no_handout_does(party, gm, ann, seed):
    chance, numbers = random.Random(seed), count()
    publishers = [Publisher(chance, numbers) for _ in range(2)]
    for each in publishers:
        each.book = bring(gm, each.text).book
    written, noted, armored = [], [], set()

    def state_of(book):
        return [each.model_dump(exclude={"next", "previous"}) for each in sections(gm, book)], piece(
            gm, "Cultist", book
        )

    for _ in range(16):
        one, other = chance.sample(publishers, 2)
        others_before, held = state_of(other.book), ann.view.prep.pages
        section = chance.choice([each for each in sections(gm, one.book) if each.title != "Cultist"])
        match move := chance.choice(["import", "import", "import", "edit", "rename", "note", "foe", "show"]):
            case "import":
                one.revise()
                report = bring(gm, one.text, book=one.book)
                kept = "".join(part.words for each in report.kept for part in each.differences)
                assert all(
                    word in whole_text(gm, one.book) + kept
                    for word in one.text.replace(".", "").split()
                    if word[0] == "W"
                )
            case "edit":
                written.append(one.word())
                gm.do("page.rewrite", section=section.section, text=f"{text_of(gm, section)} {written[-1]}")
            case "rename":
                written.append(one.word())
                edit(gm, section, f"# {section.title}", f"# {section.title} {written[-1]}")
            case "note":
                noted.append(one.word())
                gm.do("section.note", section=section.section, text=f"{section.notes[0].text} {noted[-1]}")
            case "foe":
                armored.add(one.book)
                gm.do("content.edit", content=piece(gm, "Cultist", one.book).id, sheet={"armor": 2})
            case "show":
                gm.do("page.show", section=section.section)
        assert move == "show" or ann.view.prep.pages == held
        assert state_of(other.book) == others_before
        assert all(whole_text(gm).count(word) == 1 for word in written)
        assert all(word in "".join(note.text for each in sections(gm) for note in each.notes) for word in noted)
        assert all(piece(gm, "Cultist", book).sheet.armor == 2 for book in armored)
    assert_comes_back(party)


def test_a_preview_asks_whether_a_file_that_would_remove_most_of_a_book_is_a_version_of_it(gm):
    rooms = "# Mill\n\nOld." + "".join(f"\n\n## {name}\n\nThe {name} is damp." for name in ("Loft", "Race", "Weir"))
    book = bring(gm, rooms).book
    assert preview(gm, rooms.replace("damp", "dry"), book=book).warnings == ()
    (warning,) = preview(gm, "Waves break on a ship.", book=book).warnings
    assert warning.startswith("This would remove 4 of the 4 sections of “Mill”.")


def test_the_log_and_the_library_count_a_book_in_sections(gm):
    text = "# Mill\n\nA tale.\n\n## Yard\n\nMud.\n\n### 1. Door\n\nShut.\n\n### 2. Loft\n\nHay."
    book = bring(gm, text).book
    assert (gm.log()[-1].lines[0].parts, gm.view.prep.books[-1].sections) == (("Added: 4 sections",), 4)
    bring(gm, text.replace("Shut.", "Shut, and barred."), book=book)
    assert gm.log()[-1].text == "The GM imports Mill\nUpdated: 1 section"
