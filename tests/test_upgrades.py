"""One upgrade brings a whole campaign over: its table, and every moment that its log can go back to."""

import json
import shutil
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.play.campaign import CannotOpen
from app.play.campaigns import Campaigns
from app.play.log.storage import Log
from app.play.upgrading.campaign import CampaignUpgrade
from app.rules.core.changes import put_back
from app.rules.core.upgrades import Stored, Upgrade, after, upgraded_document
from app.rules.registry import GAMES
from app.rules.stress.files.upgrades import UPGRADES as STRESS_UPGRADES
from app.rules.stress.sheet import Scar
from app.store.database import Database
from tests.exchange.moving import assert_comes_back, imported
from tests.support import Person

FIXTURES = Path(__file__).parent / "fixtures"
COUNTS = FIXTURES / "version_2_counts" / "campaigns"  # with each count and deadline that version 3 merged


@pytest.fixture
def opened(campaigns, dice):
    return lambda file: imported(SimpleNamespace(gm=Person(campaigns, dice, "")), file.read_bytes())


def undo(gm, words):
    return gm.do("undo", entry=next(entry for entry in reversed(gm.log()) if words in entry.text).id, cascade=True)


@pytest.mark.parametrize(
    "path",
    sorted([*FIXTURES.glob("version_*/*.json"), *COUNTS.iterdir()]),
    ids=lambda path: str(path.relative_to(FIXTURES)),
)
def test_going_back_in_the_upgraded_log_gives_what_upgrading_that_moment_would(opened, database, path):
    file, party = json.loads(path.read_bytes()), opened(path)
    campaign = party.gm.seat.campaign
    game, table = campaign.game, campaign.table
    then = {each["fields"]["id"]: (each["kind"], each["fields"]) for each in file["documents"]}
    with database.read() as db:
        entries = list(Log(db, campaign.id).scan())
    for old, new in reversed(list(zip(file["entries"], entries, strict=True))):
        for change in old.get("changes", ()):
            _, fields = then.pop(change["id"], (None, {}))
            if change["before"] is not None:
                then[change["id"]] = change["kind"], fields | change["before"]
        table = put_back(table, new.changes, game.kinds)
        touched = {change["id"] for change in old.get("changes", ())}
        stored = [Stored(key, *then[key]) for key in touched & then.keys()]
        expected = CampaignUpgrade(game, file["version"], stored, ()).documents()
        expected = {each.id: game.kinds[each.kind].model_validate(each.fields) for each in expected}
        now = {each.id: each for each in table if each.id in expected or each.id.partition("-")[0] in touched}
        assert (now, new.sealed) == (expected, False), old["action"]
    assert_comes_back(party)


def test_luck_and_nerve_keeps_its_shots_uses_and_countdown_and_its_last_roll_takes_luck(opened):
    party = opened(COUNTS / "luck.json")
    gm, ann = party.gm, party.ann
    vera, otis = gm.view.characters
    assert [(each.name, each.uses, each.max_uses) for each in (*vera.weapons, *vera.powers)] == [
        ("Revolver", 4, 6),
        ("Patch Up", 2, 3),
    ]
    assert (vera.uses["Patch Up"].most_targets, vera.powers[0].refill) == (1, "day")
    assert "dies in 1 hour 50 minutes" in otis.countdown

    reroll = next(offer for offer in ann.log()[-1].offers if offer.params["spend"] == "reroll")
    assert ann.do(reroll.action, **reroll.params, d20=18).result["success"]
    assert ann.sees(vera.id).weapons[0].uses == 4
    flare_gun, rubies = gm.view.stash.items
    ann.do("stash.take", character=vera.id, item=flare_gun.id)
    assert ann.sees(vera.id).weapons[1].uses == 1
    assert "for 200 coins" in gm.do("stash.sell", item=rubies.id).text
    assert "Otis dies" in gm.do("clock.advance", minutes=110).text


def test_stress_and_fallout_has_one_count_for_each_item_and_keeps_its_hour(opened):
    gm = opened(COUNTS / "stress.json").gm
    marit, dov = gm.view.characters
    assert [(each.name, each.uses, each.text) for each in marit.items] == [
        ("Wand", 2, ""),
        ("Horn", 4, "At most 1 a day. Loud."),
    ]
    assert (gm.view.stash.in_scene[0].detail, dov.dies_in) == ("2 uses", "50 minutes")
    undo(gm, "uses Wand")
    assert gm.sees(marit.id).items[0].uses == 3
    assert "Dov dies" in gm.do("clock.advance", minutes=50).text


def test_commit_and_burns_foes_hand_their_counters_to_the_shared_ones(opened):
    party = opened(COUNTS / "burn.json")
    gm = party.gm

    def counters(person):
        return sorted((person.sees(each.on).name, each.name, each.value) for each in person.view.counters)

    assert counters(gm) == [("Ogre 1", "Patience", 2), ("Ogre 1", "Rage", 5)]
    assert counters(party.ann) == [("Ogre 1", "Patience", 2)]
    undo(gm, "Ogre 2 leaves")
    undo(gm, "Patience: 3 → 2")
    assert counters(gm) == [("Ogre 1", "Patience", 3), ("Ogre 1", "Rage", 5), ("Ogre 2", "Patience", 3)]
    assert "for 200 coins" in gm.do("stash.sell", item=gm.view.stash.items[0].id).text


def failing_on(monkeypatch, kind, is_unforeseen):
    def upgrade(stored):
        if is_unforeseen(stored.fields):
            raise KeyError
        yield stored

    for game in GAMES.values():
        monkeypatch.setattr(game, "upgrades", (*game.upgrades, Upgrade(3, kind=kind, document=upgrade)))


def test_an_entry_that_cannot_be_translated_still_reads_and_refuses_undo(opened, monkeypatch):
    failing_on(monkeypatch, "counter", lambda counter: (counter["name"], counter["value"]) == ("Rage", 1))
    party = opened(COUNTS / "burn.json")
    gm, log = party.gm, party.gm.log()
    assert "Rage: 1 → 5" in log[3].text
    for entry in (log[3], log[0]):  # the second made the foe that the first one changed
        assert "can no longer be undone" in gm.refused("undo", entry=entry.id, cascade=True)
    undo(gm, "Ruby")
    assert_comes_back(party)


def test_a_campaign_that_cannot_be_upgraded_is_kept_and_holds_up_no_other(tmp_path, monkeypatch):
    with closing(Database(f"sqlite:///{shutil.copy(FIXTURES / 'version_2' / 'tableside.db', tmp_path)}")) as database:
        database.migrate()
        with monkeypatch.context() as patch:
            failing_on(patch, "character", lambda character: "deck" in character)
            campaigns = Campaigns(database)
        refusals = []
        for campaign_id in campaigns.names():
            try:
                campaigns.current(campaign_id)
            except CannotOpen as refusal:
                refusals.append(str(refusal))
        assert ["could not be upgraded" in each for each in refusals] == [True]
        assert all(map(Campaigns(database).current, campaigns.names()))


def test_scars_from_before_they_had_ids_keep_their_places_as_ids():
    scars = [{"row": row, "name": "Old", "is_open": True} for row in (4, 5)]
    (new,) = upgraded_document(Stored("hob", "character", {"scars": scars}), after(2, STRESS_UPGRADES))
    assert [(Scar(**scar).id, scar["row"]) for scar in new.fields["scars"]] == [("0", 4), ("1", 5)]
