"""Which emblem someone gets, changing it, and what it must not give away."""

import pytest

from app.rules.core.errors import Refusal
from app.rules.table.emblems.catalogue import EMBLEMS
from app.rules.table.emblems.suiting import plain_emblems, suiting
from app.rules.table.journal.views import journal_of
from tests.books.reading import ask

NAMES = {
    "foe": {
        "Grey wolf 3": "wolf",
        "WOLVES": "wolf",
        "Rat-Goblin": "goblin",
        "Giant Beetle": "beetle",
        "Sky Giant": "titan",
        "Bear, Cave": "bear",
        "Bogdan, Bandit Leader": "bandit",
        "Cat with a Fiddle": "cat",
        "Shadow of the Wolf": "shadow",
        "Cobblehounds": "dog",
        "Floating Skeletons": "skull",
        "Zombie Janitor": "zombie",
        "Crypt Guardian": "guard",
        "Giant Mushroom": "mushroom",
        "Shambling Mound": "vine",
        "Bonesnapper": "bones",
        "Lavinia Coldwater (Ghostly Aristocrat)": "ghost",
        "Harpies": "eagle",
        "Night watchmen": "officer",
    },
    "place": {"The Wolf Tower": "tower", "4. Kitchen": "cauldron"},
    "book": {"The Incandescent Grottoes": "cave", "The Waking of Willowby Hall": "manor"},
}


@pytest.mark.parametrize("subject", NAMES)
def test_a_name_gets_the_emblem_of_what_it_names(subject):
    assert {name: suiting(subject, name) for name in NAMES[subject]} == NAMES[subject]


def test_no_word_calls_for_two_emblems():
    words = [word for each in EMBLEMS.values() for word in f"{each.name} {each.words} {each.hints}".split()]
    assert sorted(words) == sorted(set(words))


@pytest.mark.parametrize("subject", ["character", "foe", "person", "place", "faction", "lead", "book"])
def test_a_name_that_says_nothing_still_gets_one_and_its_number_does_not_change_it(subject):
    assert set(plain_emblems(subject, "")) <= EMBLEMS.keys()
    assert len({suiting(subject, name) for name in ("Ыгрыз", "Ыгрыз 1", "Ыгрыз 12")}) == 1


@pytest.mark.parametrize("rules", ["stress"])
def test_a_background_says_more_than_a_name_and_a_party_of_six_beekeepers_has_six_faces(ann):
    party = [ann.character("Wolf", background="Beekeeper") for _ in range(6)]
    emblems = [ann.sees(each).emblem for each in party]
    assert (emblems[0], len(set(emblems))) == ("bee", 6)
    ann.do("character.remove", character=party[0])
    assert [ann.sees(each).emblem for each in party[1:]] == emblems[1:]


@pytest.mark.parametrize("rules", ["stress"])
def test_a_character_who_turns_beekeeper_does_not_take_a_friends_face(ann):
    first, second = ann.character("Hob", background="Beekeeper"), ann.character("Wolf")
    ann.do("character.edit", character=second, sheet={"background": "Beekeeper"})
    assert ann.sees(first).emblem == "bee" != ann.sees(second).emblem


@pytest.mark.parametrize(
    ("rules", "preset"), [("luck", None), ("stress", None), ("burn", None), ("stress", "cairn")], ids=str
)
def test_a_ready_made_character_has_the_emblem_that_they_were_picked_by(ann):
    cards = {each.name: each.shown_emblem for each in (*ann.view.library.reference.ready_made, *ann.view.ready_made)}
    for name in cards:
        ann.do("character.ready", name=name)
    assert {each.name: each.emblem for each in ann.view.characters} == cards
    assert len(set(cards.values())) == 4


def test_a_player_changes_their_own_for_all_to_see_and_can_go_back(gm, ann, bob):
    vera = ann.character()
    usual = bob.sees(vera).emblem
    entry = ann.do("emblem.set", on=vera, emblem="goose")
    assert (bob.sees(vera).emblem, bob.entry(entry.id).text) == ("goose", "Vera has a new emblem")
    assert ann.refused("emblem.set", on=vera, emblem="goose") == "Vera has that emblem already."
    assert "no such emblem" in ann.refused("emblem.set", on=vera, emblem="<script>")
    assert bob.refused("emblem.set", on=vera, emblem="rat") == "That is not yours to change."
    reset = gm.do("emblem.set", on=vera)
    assert bob.sees(vera).emblem == usual
    gm.do("undo", entry=reset.id)
    assert bob.sees(vera).emblem == "goose"


def test_copies_of_a_bestiary_foe_keep_its_emblem_and_so_does_an_edit(gm, ann):
    creature = gm.do("bestiary.save", sheet={"name": "Gnasher"}).result["content"]
    gm.do("emblem.set", on=creature, emblem="boar")
    gm.do("bestiary.save", content=creature, sheet={"name": "Gnasher", "hp": 9})
    gm.do("content.edit", content=creature, sheet={"hp": 7})
    gm.do("bestiary.add", creature=creature, count=2)
    assert [foe.emblem for foe in ann.view.foes] == ["boar", "boar"]


def test_a_foe_changes_alone_or_with_its_namesakes(gm):
    first, *_ = gm.do("foe.create", sheet={"name": "Rat"}, count=2).created
    gm.foe("Rat king")
    gm.do("emblem.set", on=first, emblem="bat")
    assert [foe.emblem for foe in gm.view.foes] == ["bat", "rat", "rat"]
    gm.do("emblem.set", on=first, emblem="bat", namesakes=True)
    assert [foe.emblem for foe in gm.view.foes] == ["bat", "bat", "rat"]


def test_an_alias_has_an_emblem_of_its_own_until_the_unmasking(gm, ann):
    foe = gm.foe("Vampire")
    gm.do("emblem.set", on=foe, emblem="bat")
    gm.do("foe.alias", foe=foe, alias="Innkeeper")
    assert ann.sees(foe).emblem == gm.sees(foe).emblem == "tankard"
    gm.do("emblem.set", on=foe, emblem="candle")
    assert ann.sees(foe).emblem == "candle"
    gm.do("foe.alias", foe=foe)
    assert ann.sees(foe).emblem == "bat"
    gm.do("foe.alias", foe=foe, alias="Beekeeper")
    assert ann.sees(foe).emblem == "bee"


def _disguised(gm, truth):
    creature = gm.do("bestiary.save", sheet={"name": truth}).result["content"]
    gm.do("emblem.set", on=creature, emblem=truth)
    gm.do("bestiary.enter", foe=creature, alias="Olias")


def _renamed(gm, truth):
    foe = gm.foe(truth, hidden=True)
    gm.do("foe.edit", foe=foe, sheet={"name": "Olias"})
    gm.do("foe.reveal", foe=foe)


def _hidden(gm, truth):
    gm.do("emblem.set", on=gm.foe(truth, hidden=True), emblem=suiting("character", "Vera") if truth == "rat" else "bat")
    gm.character("Vera")


def _in_a_name(gm, truth):
    gm.foe(f"Olias %%{truth}%%")


def _in_a_background(gm, truth):
    gm.character("Olias", background=f"%%a {truth}%%")


def _on_a_cards_back(gm, truth):
    creature = gm.do("bestiary.save", sheet={"name": truth}).result["content"]
    gm.do("emblem.set", on=creature, emblem=truth)
    gm.do("journal.add", kind="person", name=f"Olias %%{truth}%%", creature=creature)


@pytest.mark.parametrize("rules", ["stress"])
@pytest.mark.parametrize("secret", [_disguised, _renamed, _hidden, _in_a_name, _in_a_background, _on_a_cards_back])
def test_tables_that_differ_only_in_a_secret_show_a_player_the_same_emblems(new_party, secret):
    seen = set()
    for truth in ("vampire", "rat", "dragon"):
        party = new_party(starter=False)
        secret(party.gm, truth)
        view = party.ann.view
        seen.add(tuple(each.emblem for each in (*view.characters, *view.foes, view.prep.on_top) if each))
    (emblems,) = seen
    assert len(emblems) == 1


def test_a_secret_wearer_is_refused_as_a_missing_one_is(gm, ann):
    secrets = gm.foe(hidden=True), gm.view.prep.bestiary[0].id, "0" * 12
    assert {ann.refused("emblem.set", on=each, emblem="rat") for each in secrets} == {"That is not at this table."}
    for each in secrets:
        with pytest.raises(Refusal, match="That is not at this table"):
            ask(ann, "face", on=each)


def test_only_its_holders_hear_that_a_card_has_a_new_emblem(gm, ann, bob):
    card = gm.do("journal.add", kind="person", name="Olias", to=[ann.seat.viewer.seat]).result["card"]
    entry = gm.do("emblem.set", on=card, emblem="owl")
    assert (ann.view.prep.on_top.emblem, bob.entry(entry.id)) == ("owl", None)


def test_a_cards_chosen_emblem_comes_before_a_picture_in_its_text(gm, ann):
    card = gm.do("journal.add", kind="place", name="Mill", text=f"![](picture:{'a' * 32})").result["card"]

    def face():
        seen = journal_of(ann.seat.campaign.table, ann.seat.viewer).cards[card]
        return seen.face or seen.emblem

    assert face() == "a" * 32
    gm.do("emblem.set", on=card, emblem="well")
    assert face() == "well"
