"""What each released version saved must open in this one. If these fail, add an upgrade step: keep the files."""

import json
import random
import shutil
from contextlib import closing
from operator import itemgetter
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.exchange import portraits
from app.exchange.packs import export_pack, start_from_preset
from app.play.campaigns.seating import renew_link
from app.rules.core.upgrades import VERSION, upgraded_json
from app.rules.registry import GAMES
from app.store.database import Database
from tests.api.described import Described
from tests.api.test_description import holds
from tests.books.reading import sections
from tests.evenings import any_move
from tests.exchange import uploading
from tests.exchange.moving import imported
from tests.exchange.printed.books import GULL_POINT
from tests.fixtures.make import CARDS
from tests.journal.retelling import story
from tests.originals import read
from tests.support import Person

EXPORTS = sorted((Path(__file__).parent / "fixtures").glob("version_*/*.json"))


def for_exports(chosen=EXPORTS):
    return pytest.mark.parametrize("export", chosen, ids=lambda path: f"{path.parent.name}/{path.stem}")


@pytest.fixture
def database(export, tmp_path):
    if (pdfs := export.with_name("tableside-originals")).exists():
        shutil.copytree(pdfs, tmp_path / pdfs.name)
    with closing(Database(f"sqlite:///{shutil.copy(export.with_name('tableside.db'), tmp_path)}")) as database:
        database.migrate()
        yield database


def saved_campaign(campaigns, file):
    """The one in the database that the file was exported from."""
    gm = file["campaign"]["exported_by"]
    everything = map(campaigns.current, campaigns.names())
    return next(each for each in everything if gm in (seat.seat for seat in each.seats.values()))


def as_downloaded(export):
    """A campaign that holds a PDF comes as a zip, with that same JSON inside."""
    archive = export.with_suffix(".zip")
    return (archive if archive.exists() else export).read_bytes()


def gm_of(campaigns, dice, export):
    file = json.loads(export.read_bytes())
    return Person(campaigns, dice, renew_link(campaigns, saved_campaign(campaigns, file).id, file["seats"][0]["id"]))


@for_exports([each for each in EXPORTS if each.stem == "luck"])
def test_a_saved_log_is_retold_as_far_as_it_can_be(export, campaigns, dice):
    gm = gm_of(campaigns, dice, export)
    assert "join the party." in story(gm, 1)
    is_told_by_its_moments = export.parent.name == "version_3"
    opening = "The party fights Bell Ringer." if is_told_by_its_moments else "A fight begins with Bell Ringer."
    assert story(gm, 2).startswith(opening)
    assert ("finds a Silver ladle and $35" in story(gm, 1)) == (export.parent.name != "version_1")


@for_exports()
def test_a_saved_database_and_its_export_both_open_and_play_on(export, campaigns, dice, client):
    file = json.loads(export.read_bytes())
    campaign = saved_campaign(campaigns, file)
    gm, ann, bob = (Person(campaigns, dice, renew_link(campaigns, campaign.id, seat["id"])) for seat in file["seats"])
    saved = SimpleNamespace(gm=gm, ann=ann, bob=bob)
    twin = imported(saved, as_downloaded(export))
    assert (twin.gm.view, twin.gm.log()) == (gm.view, gm.log())
    assert [entry.id for entry in gm.log()] == [entry["id"] for entry in file["entries"]]

    for party in (saved, twin):
        gm, ann, bob = party.gm, party.ann, party.bob
        hers = next(character for character in ann.view.characters if character.yours)
        for person in (gm, ann):
            here = person.seat.campaign.id
            assert hers.portrait in client.get(f"/c/{here}/", headers={"Cookie": f"seat-{here}={person.token}"}).text
        assert portraits.of_character(campaigns, bob.seat, hers.id).id == hers.portrait
        assert (hers.notes.text, bob.sees(hers.id).notes) == ("I took the key to the belfry.", None)
        assert [len(person.log(q="eavesdropping")) > 0 for person in (gm, ann, bob)] == [True, True, False]
        assert gm.view.fight

        offers = [offer for entry in ann.log(limit=2) for offer in entry.offers]
        assert offers or export.stem != "luck"
        for offer in offers[:1]:
            assert ann.do(offer.action, **offer.params).supersedes
        prompt = ann.view.prompts[-1]
        cards = getattr(ann.sees(prompt.character), "hand", ())[:1]
        answer = {"commit": [{"card": card.id, "mode": "discard"} for card in cards]} if cards else {}
        assert "success" in ann.do("prompt.answer", prompt=prompt.id, **answer).result
        chance = random.Random(0)
        assert [entry for _ in range(5) if (entry := any_move(party, chance))]
        for entry in reversed(gm.log()):
            if entry.status != "undone" and entry.action != "undo":
                gm.do("undo", entry=entry.id)
        assert (gm.view.characters, gm.view.foes, gm.view.fight) == ((), (), None)


@for_exports([each for each in EXPORTS if each.parent.name == "version_1"])
def test_an_older_campaign_takes_the_starter_steps_only_when_its_gm_asks(export, campaigns, dice):
    gm = gm_of(campaigns, dice, export)
    campaign = gm.seat.campaign
    assert gm.view.lacks_starter_steps
    entry = gm.do("starter.update")
    assert not gm.view.lacks_starter_steps
    assert "already" in gm.refused("starter.update")
    gm.do("undo", entry=entry.id)
    assert list(gm.seat.campaign.table) == list(campaign.table)


@for_exports([each for each in EXPORTS if each.match("version_2_presets/cairn.json")])
def test_a_saved_cairn_campaign_goes_back_to_cairn(export, campaigns, dice):
    saved = gm_of(campaigns, dice, export)
    for gm in (saved, imported(SimpleNamespace(gm=saved), export.read_bytes()).gm):
        cairn = gm.view.labels
        assert gm.view.variant.is_the_book
        gm.do("game.edit", title="Ours", names={"ctrl": "Nerve"})
        gm.do("game.reset")
        assert gm.view.labels == cairn


@for_exports([each for each in EXPORTS if each.parent.name == "version_3"])
def test_saved_books_maps_cards_and_emblems_are_all_there(export, campaigns, dice, client):
    gm = gm_of(campaigns, dice, export)
    ann = Person(campaigns, dice, renew_link(campaigns, gm.seat.campaign.id, gm.view.characters[0].owner))
    saved = SimpleNamespace(gm=gm, ann=ann)
    api = Described(client)
    for person in (gm, ann):
        api.send("get", f"/campaigns/{gm.seat.campaign.id}", person.token).raise_for_status()
    for party in (saved, imported(saved, as_downloaded(export))):
        gm, ann = party.gm, party.ann
        (its_map,) = ann.view.maps
        assert (len(its_map.pins), bool(its_map.party)) == (1, True)
        assert len(gm.view.maps[0].pins) > 1
        assert {card.name: card.kind for card in ann.view.journal} == CARDS
        assert [person.view.characters[0].emblem for person in (gm, ann)] == ["goose", "goose"]
        assert "moth" in [book.emblem for book in gm.view.prep.books]
        assert any("They broke the crock." in section.model_dump_json() for section in sections(gm))
        pdfs = [read(gm, book.original) for book in gm.seat.campaign.table if getattr(book, "original", None)]
        assert pdfs == [GULL_POINT.read_bytes()] * (export.stem == "cairn")


def as_it_is_written_today(file):
    """tests/test_upgrades.py checks what the upgrades make of each value."""
    return upgraded_json(file, GAMES[file["rules"]].upgrades) | {"version": VERSION}


def by_name(pack):
    """A book's foes and tables come in with it, ahead of the others."""
    return pack | {kind: sorted(pack[kind], key=itemgetter("name")) for kind in ("foes", "tables") if kind in pack}


# Those of version 1 are in tests/exchange.
@for_exports([each for each in EXPORTS if each.parent.name != "version_1"])
def test_a_saved_preset_and_character_open_whole(export, campaigns, dice):
    preset, character = (
        json.loads((export.parent / kind / export.name).read_bytes()) for kind in ("packs", "characters")
    )
    gm = Person(
        campaigns, dice, start_from_preset(campaigns, uploading.upload(preset), {"name": "Anew"}, "", None).token
    )
    again = json.loads(export_pack(campaigns, gm.seat, with_starter=True, as_preset=True).data)
    assert holds(by_name(again), by_name(as_it_is_written_today(preset)))
    again = uploading.exported(gm, uploading.imported(gm, character).created[0])
    assert holds(again, as_it_is_written_today(character))
