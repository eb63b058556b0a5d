"""Named decks, what a deck can reach, and division on a card."""

from itertools import combinations
from statistics import mean

import pytest

from tests.rules.burn.cardplay import challenge, deal, hand, marks, preview

MIGHTS = {"Heave": (3, 1), "Shove": (1, 3), "Trip": (-1, 1), "Crush": (4, 1)}  # what each adds, and its copies


@pytest.fixture
def party(new_party):
    return new_party(starter=False, hand_size=3)


@pytest.fixture
def deck(gm):
    for name, (might, _) in MIGHTS.items():
        gm.do("card.save", fields={"name": name, "burn": {"might": might}})
    cards = [{"card": name, "copies": copies} for name, (_, copies) in MIGHTS.items()]
    return gm.do("deck.save", fields={"name": "Brawler", "cards": cards}).created[0]


def fewest_cards_by_playing(gm, mights, target):
    """Every way to Burn or Discard from that hand, put to the real action."""
    isa = gm.character("Isa", base={"might": 2})
    cards = [deal(gm, isa, might=might) for might in mights]
    prompt = challenge(gm, isa, "might", target)
    commitments = [marks(discard=cards[:1])]
    commitments += [marks(burn=burned) for size in (1, 2, 3) for burned in combinations(cards, size)]
    for commit in commitments:
        entry = gm.do("prompt.answer", prompt=prompt, commit=commit)
        if entry.result["success"]:
            return len(commit)
        gm.do("undo", entry=entry.id)
    return None


def test_the_bench_agrees_with_playing_every_hand(gm, deck, new_party):
    bench = preview(gm, "bench", deck=deck, base={"might": 2})
    mights = [might for might, copies in MIGHTS.values() for _ in range(copies)]
    for reach in bench.reach["might"]:
        other = new_party(starter=False, hand_size=3).gm
        costs = [fewest_cards_by_playing(other, dealt, reach.target) for dealt in combinations(mights, 3)]
        met = [cost for cost in costs if cost]
        assert reach.chance == pytest.approx(len(met) / len(costs))
        assert reach.cards == (pytest.approx(mean(met)) if met else None)
    assert any(0 < reach.chance < 1 for reach in bench.reach["might"])


def test_a_named_deck_replaces_a_characters_cards(gm, ann, bob, deck):
    isa = ann.character("Isa")
    gm.do("deck.give", character=isa, content=deck)
    assert (len(hand(ann, isa)), {card.name for card in ann.sees(isa).hand} <= set(MIGHTS)) == (3, True)
    assert "Brawler" not in bob.log()[-1].text + bob.view.model_dump_json()


def test_a_deck_names_the_card_that_it_lacks(gm):
    assert "needs “Parry”" in gm.refused("deck.save", fields={"name": "Fencer", "cards": [{"card": "Parry"}]})


@pytest.mark.parametrize(
    ("formula", "value"), [("might / 2", 2), ("might / 2 up", 3), ("(might + wits) / 3", 2), ("1 + might ÷ 4", 2)]
)
def test_division_rounds_down_unless_it_says_up(gm, formula, value):
    isa = gm.character("Isa", base={"might": 5, "wits": 1})
    card = deal(gm, isa, text=f"Heal {{{formula}}}.")
    (passage,) = next(each for each in gm.sees(isa).hand if each.id == card).passages
    assert [span.value for span in passage.spans if span.value is not None] == [value]


def test_division_by_zero_is_refused(gm):
    assert "cannot be worked out" in gm.refused("card.save", fields={"name": "Void", "text": "{might / 0}"})


def test_xp_costs_and_targets_are_the_tables_own(gm):
    gm.do("game.edit", tables={"xp_costs": [f"{level}: 5" for level in range(1, 7)], "targets": "4: Fair\n9: Grim"})
    isa = gm.character("Isa", xp=5)
    gm.do("attribute.raise", character=isa, attribute="wits")
    assert (gm.sees(isa).xp, gm.view.library.reference.difficulties) == (0, {4: "Fair", 9: "Grim"})
