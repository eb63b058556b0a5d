import json
import random

import pytest

from app.exchange import portraits
from app.exchange.receiving import MAX_IMPORT_BYTES
from app.rules.registry import GAMES
from app.settings import RESOURCES
from tests.exchange.test_portraits import plain
from tests.exchange.uploading import exported, imported, previews_of_damaged, refused, sample
from tests.rules.luck.test_properties import play

LINKS = ("id", "owner", "item", "design", "copies")

every_game = pytest.mark.parametrize("rules", GAMES)


def without_ids(view):
    if isinstance(view, dict):
        if isinstance(view.get("uses"), dict):  # by the ids of the things
            view = view | {"uses": list(view["uses"].values())}
        return {key: without_ids(value) for key, value in view.items() if key not in LINKS}
    return [without_ids(value) for value in view] if isinstance(view, list | tuple) else view


def only_fields_of(old, new):
    if isinstance(old, dict):
        return {key: only_fields_of(value, new[key]) for key, value in old.items()}
    return [only_fields_of(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


def assert_travels_unchanged(gm, character, other_gm):
    file = exported(gm, character)
    report = imported(other_gm, file)
    assert exported(other_gm, report.created[0]) == file
    assert without_ids(other_gm.sees(report.created[0]).model_dump()) == without_ids(gm.sees(character).model_dump())
    other_gm.do("undo", entry=report.entry)


@every_game
def test_a_version_1_file_loses_nothing_at_a_table_whose_clock_is_elsewhere(gm, ann, rules):
    gm.do("clock.advance", minutes=5_000)
    file = sample(f"{rules}-version-1")
    (character,) = imported(ann, file).created
    again = exported(ann, character)
    assert only_fields_of(file["sheet"], again["sheet"]) == file["sheet"]
    assert all(again[key] == file[key] for key in ("notes", "rolls", "conditions"))


@every_game
def test_a_new_character_is_the_same_in_another_campaign(gm, new_party):
    character = gm.do("character.random").created[0]
    gm.do("notes.save", character=character, text="Owes the ferryman.")
    assert_travels_unchanged(gm, character, new_party().gm)


def test_an_imported_twin_has_a_face_of_their_own(gm, ann):
    vera = ann.character()
    (twin,) = imported(gm, exported(gm, vera)).created
    assert gm.sees(twin).emblem != gm.sees(vera).emblem


def test_the_portrait_travels_and_leaves_with_an_undo(campaigns, gm, new_party):
    vera, other = gm.character(), new_party()
    portraits.upload(campaigns, gm.seat, vera, plain("teal"))
    before, file = other.state(), exported(gm, vera)
    report = imported(other.ann, file)
    assert portraits.of_character(campaigns, other.ann.seat, report.created[0]).text == file["portrait"]
    other.ann.do("undo", entry=report.entry)
    assert other.state() == before
    assert refused(other.ann, file | {"portrait": file["portrait"][:200]}).startswith("The portrait: ")


def test_a_character_travels_unchanged_at_any_moment_of_an_evening(party, new_party):
    other_gm = new_party().gm
    other_gm.do("clock.advance", minutes=4_000)
    statuses = set()
    for step, _ in enumerate(play(party, seed=1)):
        if step == 20:  # so that a fall does not depend on the seed
            party.gm.do("harm", target=party.gm.view.characters[0].id, amount=99)
        sheet = party.gm.view.characters[0]
        file = exported(party.gm, sheet.id)
        report = imported(other_gm, file)
        assert exported(other_gm, report.created[0]) == file
        other_gm.do("undo", entry=report.entry)
        statuses.add(sheet.status)
    assert len(statuses) > 1


@every_game
def test_a_players_import_is_theirs_is_told_to_all_and_can_be_undone(party, ann, bob, rules):
    before, file = party.state(), sample(f"{rules}-version-1")
    report = imported(ann, file)
    assert ann.sees(report.created[0]).yours
    assert bob.entry(report.entry).text.startswith(f"Ann imports {file['sheet']['name']} from a file")
    assert not any(secret in bob.entry(report.entry).text for secret in ("ferryman", "Borrowed Time"))
    ann.do("undo", entry=report.entry)
    assert party.state() == before


@pytest.mark.parametrize("rules", ["stress"])
def test_countdowns_go_on_from_where_they_stood(gm):
    gm.do("clock.advance", minutes=9_000)
    (marit,) = imported(gm, sample("stress-version-1")).created
    gm.do("clock.advance", minutes=39)
    assert (gm.sees(marit).status, gm.sees(marit).deprived) == ("critical", True)
    assert [item.kind for item in gm.sees(marit).items].count("fatigue") == 1
    gm.do("clock.advance", minutes=1)
    assert gm.sees(marit).status == "retired"


def test_a_broken_roll_that_was_owed_is_asked_for_again(gm, ann):
    vera = gm.character()
    gm.do("character.edit", character=vera, sheet={"hp": 0})
    imported(ann, exported(gm, vera))
    assert ann.prompts == ["broken"]


@pytest.mark.parametrize("rules", ["burn"])
def test_cards_count_as_the_campaigns_own_unless_that_would_tell_of_a_secret_one(gm, ann):
    secret = gm.do("card.save", fields={"name": "Borrowed Time", "burn": {"wits": 2}, "stock": "secret"}).created[0]
    report = imported(ann, sample("burn-version-1"))
    assert set(report.character.copies) <= {card.id for card in ann.view.library.cards} - {secret}
    assert report.character.copies
    assert gm.entry(report.entry).text.endswith("Cards brought from elsewhere: Borrowed Time")


@pytest.mark.parametrize("rules", ["burn"])
def test_an_imported_level_card_still_takes_its_modifiers_with_it(gm):
    (isa,) = imported(gm, sample("burn-version-1")).created
    assert gm.sees(isa).modifiers
    gm.do("level.remove", character=isa, level=gm.sees(isa).levels[0].id)
    assert gm.sees(isa).modifiers == ()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rules": "stress"}, "is for Stress & Fallout, and this campaign plays another game"),
        ({"version": 99, "novelty": True}, "newer version of Tableside"),
        ({"version": None}, "does not give its version"),
        ({"rules": "chess"}, "not for any game"),
        ({"format": "tableside.campaign"}, "home page"),
        ({"sheet": {"name": "Vera", "hp": 9, "max_hp": 5}}, "HP cannot be 9"),
        ({"sheet": {"name": "Vera", "hp": 0, "max_hp": 5, "status": "dying"}}, "does not go with"),
    ],
)
def test_a_file_that_cannot_be_used_gets_a_sentence_and_changes_nothing(party, ann, change, cause):
    before = party.state()
    assert cause in refused(ann, sample("luck-version-1") | change)
    assert party.state() == before


@every_game
def test_junk_in_a_file_is_refused_or_harmless(ann, rules):
    assert 0 < len(list(previews_of_damaged(ann, sample(f"{rules}-version-1"), random.Random(1), 100))) < 100


def test_the_api_previews_imports_once_and_exports_only_ones_own(client, party, gm, ann, bob):
    def call(person, method, path, key="", **options):
        headers = {"Authorization": f"Bearer {person.token}", "Idempotency-Key": key}
        return client.request(method, f"/api/v1/campaigns/{gm.seat.campaign.id}/{path}", headers=headers, **options)

    before, file = party.state(), json.dumps(sample("luck-version-1")).encode("utf-16")
    preview = call(ann, "POST", "imports?preview=true", content=file).json()
    assert (preview["character"]["name"], preview["created"], party.state()) == ("Inés Calloway", [], before)

    first, second = (call(ann, "POST", "imports?filename=ines.json", "k", content=file).json() for _ in range(2))
    assert first["created"] == second["created"] == [character.id for character in gm.view.characters]
    assert first["warnings"] == []

    path = f"characters/{first['created'][0]}/export"
    assert [call(person, "GET", path).status_code for person in (ann, gm, bob)] == [200, 200, 404]
    assert call(ann, "GET", path).headers["Content-Disposition"].endswith("in%C3%A9s-calloway.json")

    assert call(ann, "POST", "imports", content=file[:400]).status_code == 422
    assert call(ann, "POST", "imports", content=b" " * (MAX_IMPORT_BYTES + 1)).status_code == 413


@pytest.mark.parametrize("rules", ["stress"])
def test_the_example_in_the_manual_imports(ann):
    manual = (RESOURCES / "docs" / "file-formats.md").read_text(encoding="utf-8")
    report = imported(ann, manual.split("```json")[1].split("```")[0].encode())
    assert (report.character.hp, report.character.marks[0].left) == (3, "2 rounds")
