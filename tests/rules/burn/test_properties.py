import random
from contextlib import suppress
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.rules.burn.cheapest import MOST_SHOWN, cheapest_burns
from app.rules.burn.sheet import Card
from app.rules.burn.terms import ATTRIBUTES
from app.rules.core.errors import Refusal
from tests.rules.burn.cardplay import challenge, hand, preview

STRIPS = st.fixed_dictionaries(dict.fromkeys(ATTRIBUTES, st.integers(-3, 3)))


def cards_with(strips):
    return [Card(id=str(n), name=str(n), skill=False, text="", burn=strip) for n, strip in enumerate(strips)]


def gain(cards):
    return sum(card.burn["wits"] for card in cards)


def price(cards):
    return len(cards), sum(-by for card in cards for by in card.burn.values() if by < 0), gain(cards)


def random_marks(chance, cards):
    return [{"card": card, "mode": chance.choice(["play", "burn", "burn", "discard", "keep"])} for card in cards]


@settings(max_examples=150)
@given(st.lists(STRIPS, max_size=9), st.integers(1, 8))
def test_the_suggested_cards_match_brute_force(strips, needed):
    cards = cards_with(strips)
    enough = [some for size in range(10) for some in combinations(cards, size) if gain(some) >= needed]
    best = sorted(price(some) for some in enough if len(some) == len(enough[0]))
    suggested = cheapest_burns(cards, "wits", needed)
    assert [price(some) for some in suggested] == best[:MOST_SHOWN]
    assert len({frozenset(card.id for card in some) for some in suggested}) == len(suggested)


def test_the_search_ends_even_when_a_hand_has_countless_sets():
    suggested = cheapest_burns(cards_with([{"wits": 1}] * 200), "wits", 100)
    assert [len(some) for some in suggested] == [100] * MOST_SHOWN


@pytest.mark.parametrize("lasts", ["scene", "challenge", "manual"])
def test_the_preview_equals_the_result(new_party, lasts):
    chance, gm = random.Random(lasts), new_party(burn_lasts=lasts, discard_commits="no").gm
    isa = gm.do("character.random").created[0]
    for _ in range(25):
        prompt = challenge(gm, isa, chance.choice(ATTRIBUTES), chance.randint(0, 7), adjust=chance.randint(-1, 1))
        cards = random_marks(chance, hand(gm, isa)[: chance.randint(0, 4)])
        outlook, advice = preview(gm, "commit", prompt=prompt, commit=cards), preview(gm, "ways", prompt=prompt)
        if outlook.fault:
            assert gm.refused("prompt.answer", prompt=prompt, commit=cards) == outlook.fault
            gm.do("scene.end")
            continue
        result, aim = gm.do("prompt.answer", prompt=prompt, commit=cards).result, outlook.aim
        assert (result["current"], result["success"], result["margin"]) == (outlook.after, aim.success, aim.margin)
        assert all(way.after[outlook.attribute] >= aim.target for way in advice.ways)


@pytest.mark.parametrize("seed", range(3))
def test_cards_are_never_lost_or_duplicated_and_no_value_is_below_0(gm, isa, seed):
    def all_cards(sheet):
        return sorted(card.id for card in sheet.deck + sheet.hand + sheet.discards)

    chance, at_first = random.Random(seed), all_cards(gm.sees(isa))
    moves = [
        lambda: gm.do("card.draw", character=isa, count=chance.randint(1, 9)),
        lambda: gm.do("card.commit", character=isa, commit=random_marks(chance, hand(gm, isa))),
        lambda: gm.do("card.commit", character=isa, commit=random_marks(chance, hand(gm, isa)[:2])),
        lambda: gm.do("deck.shuffle", character=isa),
        lambda: gm.do("scene.end"),
        lambda: gm.do("undo", entry=chance.choice(gm.log()[1:] or [gm.do("scene.end")]).id, cascade=True),
    ]
    for _ in range(50):
        with suppress(Refusal):
            chance.choice(moves)()
        sheet = gm.sees(isa)
        values = [span.value or 0 for card in sheet.hand for passage in card.passages for span in passage.spans]
        assert all_cards(sheet) == at_first
        assert min(*sheet.current.values(), *values) >= 0
