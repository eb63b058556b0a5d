"""A chosen emblem goes wherever its wearer does."""

import pytest

from app.exchange.packs import export_pack
from tests.books.reading import bring
from tests.exchange.moving import assert_comes_back
from tests.exchange.uploading import exported, imported

pytestmark = pytest.mark.parametrize("rules", ["stress"])


def mill(hp):
    return f"# The Mill\n\n## 1. Loft\n\nDust.\n\n### Gnasher\n\n{hp} HP, 10 STR, bite (d6)\n"


@pytest.fixture
def chosen(gm):
    bring(gm, mill(3))
    gm.do("emblem.set", on=gm.view.prep.books[0].id, emblem="moth")
    gm.do("emblem.set", on=gnasher(gm).id, emblem="boar")


def gnasher(gm):
    (found,) = (each for each in gm.view.prep.bestiary if each.name == "Gnasher")
    return found


def test_in_a_character_file(new_party, ann):
    vera = ann.character()
    ann.do("emblem.set", on=vera, emblem="goose")
    elsewhere = new_party().bob
    imported(elsewhere, exported(ann, vera))
    assert elsewhere.view.characters[0].emblem == "goose"


@pytest.mark.usefixtures("chosen")
def test_in_a_pack_and_in_a_campaign_file(new_party, party, gm):
    other = new_party().gm
    imported(other, export_pack(gm.campaigns, gm.seat, with_starter=False).data)
    assert (other.view.prep.books[0].emblem, gnasher(other).emblem) == ("moth", "boar")
    assert_comes_back(party)


@pytest.mark.usefixtures("chosen")
def test_a_corrected_book_keeps_them_and_still_corrects_the_foe(gm):
    bring(gm, mill(5), book=gm.view.prep.books[0].id)
    assert (gm.view.prep.books[0].emblem, gnasher(gm).emblem, gnasher(gm).sheet.hp) == ("moth", "boar", 5)
