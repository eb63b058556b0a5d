"""What each released version saved must open in this one. If these fail, add an upgrade step: keep the files."""

import json
import random
import shutil
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.exchange import portraits
from app.exchange.packs import export_pack, start_from_preset
from app.play.campaigns.seating import renew_link
from app.store.database import Database
from tests.api.test_description import holds
from tests.evenings import any_move
from tests.exchange import uploading
from tests.exchange.moving import imported
from tests.support import Person

EXPORTS = sorted((Path(__file__).parent / "fixtures").glob("version_*/*.json"))


def for_exports(chosen=EXPORTS):
    return pytest.mark.parametrize("export", chosen, ids=lambda path: f"{path.parent.name}/{path.stem}")


@pytest.fixture
def database(export, tmp_path):
    with closing(Database(f"sqlite:///{shutil.copy(export.with_name('tableside.db'), tmp_path)}")) as database:
        database.migrate()
        yield database


@for_exports()
def test_a_saved_database_and_its_export_both_open_and_play_on(export, campaigns, dice, client):
    file = json.loads(export.read_bytes())
    (campaign,) = (each for each in map(campaigns.current, campaigns.names()) if each.game.key == export.stem)
    gm, ann, bob = (Person(campaigns, dice, renew_link(campaigns, campaign.id, seat["id"])) for seat in file["seats"])
    saved = SimpleNamespace(gm=gm, ann=ann, bob=bob)
    twin = imported(saved, export.read_bytes())
    assert (twin.gm.view, twin.gm.log()) == (gm.view, gm.log())
    assert [entry.id for entry in gm.log()] == [entry["id"] for entry in file["entries"]]

    for party in (saved, twin):
        gm, ann, bob, hers = party.gm, party.ann, party.bob, party.ann.view.characters[0]
        for person in (gm, ann):
            here = person.seat.campaign.id
            assert hers.portrait in client.get(f"/c/{here}/", headers={"Cookie": f"seat-{here}={person.token}"}).text
        assert portraits.of_character(campaigns, bob.seat, hers.id).id == hers.portrait
        assert (hers.notes.text, bob.sees(hers.id).notes) == ("I took the key to the belfry.", None)
        assert [len(person.log(q="eavesdropping")) > 0 for person in (gm, ann, bob)] == [True, True, False]
        assert gm.view.fight

        for offer in ann.log()[-1].offers[:1]:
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
    (campaign,) = (each for each in map(campaigns.current, campaigns.names()) if each.game.key == export.stem)
    gm = Person(campaigns, dice, renew_link(campaigns, campaign.id, json.loads(export.read_bytes())["seats"][0]["id"]))
    assert gm.view.lacks_starter_steps
    entry = gm.do("starter.update")
    assert not gm.view.lacks_starter_steps
    assert "already" in gm.refused("starter.update")
    gm.do("undo", entry=entry.id)
    assert list(gm.seat.campaign.table) == list(campaign.table)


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
    assert holds(again, preset | {"version": again["version"]})
    again = uploading.exported(gm, uploading.imported(gm, character).created[0])
    assert holds(again, character | {"version": again["version"]})
