"""What one table sends is bounded, and whatever is accepted can be exported and imported."""

from datetime import UTC, datetime
from io import BytesIO

import pytest
from PIL import Image

from app.exchange.pictures import Picture
from app.play.writing import capacity, request
from app.rules.core.errors import Malformed
from app.rules.registry import GAMES
from app.web.templating.rendering import markdown
from tests.exchange.moving import exported, imported
from tests.rules.test_random_play import Evening

COSTLY_NOTES = {
    "tables": ("a|" * 250 + "\n" + "-|" * 250 + "\n" + "a\n" * 260 + "\n") * 13,
    "link": "[a]: /" + "y" * 10_000 + "\n\n" + "[a] " * 2_490,
    "marks": "[" * 19_000,
}


@pytest.mark.parametrize("kind", COSTLY_NOTES)
def test_a_note_that_is_huge_to_draw_is_refused_and_a_stored_one_is_drawn_as_typed(ann, kind):
    assert kind in ann.refused("page.add", title="Trap", text=COSTLY_NOTES[kind])
    assert len(markdown(COSTLY_NOTES[kind])) < 21_000


def test_a_hundred_long_notes_make_a_small_page_and_each_can_be_read(gm, visit):
    table = "| d100 | What |\n|---|---|\n" + "".join(f"| {n} | **A thing** that happens |\n" for n in range(100))
    pages = [gm.do("page.add", title=f"Page {n}", text=table * 5, shared=True).created[0] for n in range(100)]
    assert len(visit(gm, "journal").content) < 200_000
    assert "<strong>A thing</strong>" in visit(gm, f"journal/{pages[-1]}").text


def test_an_action_rolls_a_bounded_number_of_dice_among_a_bounded_number_of_foes(gm):
    foes = [foe for _ in range(5) for foe in gm.do("foe.create", sheet={"name": "Rat"}, count=30).created]
    assert "at most 150 foes" in gm.refused("foe.create", sheet={"name": "Rat"})
    assert "at most 2,000 dice" in gm.refused("several", targets=foes[:100], effect="harm", amount="1000d6")


def test_a_full_campaign_says_what_to_delete_and_can_finish_its_fight(gm, ann, monkeypatch):
    vera, rat = ann.character(), gm.foe()
    monkeypatch.setattr(capacity, "MAX_THINGS", 10)
    monkeypatch.setattr(capacity, "MAX_MEGABYTES", 0)
    assert "of “Equipment”" in gm.refused("foe.create", sheet={"name": "Rat"})
    assert "Delete some long notes" in ann.refused("notes.save", character=vera, text="x" * 9_000, revision=0)
    gm.do("fight.start", combatants=[vera, rat])
    gm.do("foe.attack", attacker=rat, target=vera)
    ann.do("notes.save", character=vera, text="Run", revision=0)
    gm.do("fight.end")


@pytest.mark.parametrize(
    ("size", "options", "limit"),
    [
        ((5_100, 5_000), {"format": "JPEG", "progressive": True}, "25 megapixels"),
        ((1, 20_000), {"format": "PNG"}, "a side"),
    ],
)
def test_a_picture_that_takes_too_much_memory_is_refused(size, options, limit):
    file = BytesIO()
    Image.new("L", size).save(file, **options)
    with pytest.raises(Malformed, match=limit):
        Picture.from_file(file.getvalue())


@pytest.mark.parametrize("rules", GAMES)
def test_whatever_was_accepted_is_exported_and_imported(party, gm, monkeypatch):
    class InNineteenSeventy(datetime):
        now = staticmethod(lambda zone: datetime(1970, 1, 1, tzinfo=UTC))

    evening = Evening(party, 1, unmet=set())
    for _ in range(200):
        evening.step()
    monkeypatch.setattr(request, "datetime", InNineteenSeventy)
    gm.do("roll", expression="1000d6")
    twin = imported(party, exported(gm))
    assert (twin.gm.view, twin.gm.log()) == (gm.view, gm.log())
