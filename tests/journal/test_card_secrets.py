"""Two tables that differ only in secrets give a player the same journal."""

import random
import re

import pytest

from app.rules.core.errors import Refusal
from tests.books.reading import all_known_to, ask, seat_of
from tests.exchange.moving import assert_comes_back
from tests.journal.test_cards import opened

NAMES = {"Marta Vane": "person", "Lord Vane": "person", "Salt Gate": "place", "The Cult": "faction", "Find it": "lead"}
_RANDOM = re.compile(r"\b(?:[0-9a-f]{12}|[0-9a-f]{16})\b|\d{4}-\d\d-\d\dT[\d:.+Z]+")


def card_of(person, name):
    return next((card.id for card in person.view.journal if card.name == name), "none")


def in_the_open(party, name, words, chance):
    """Each goes by what Bob knows, so that it is the same move at both tables."""
    gm, bob = party.gm, party.bob
    card = card_of(bob, name)
    new = {"kind": NAMES[name], "name": name, "text": words}
    moves = [
        *[(gm, "journal.add", new | {"here": True})] * 3,
        (gm, "journal.add", new | {"to": [seat_of(bob)]}),
        (bob, "journal.add", new | {"kind": "lead", "name": f"Ask {words}"}),
        (bob, "say", {"text": words}),
        (gm, "say", {"text": words, "character": card, "to": [seat_of(bob)]}),
        (bob, "journal.note", {"card": card, "text": words, "private": chance.random() < 0.5}),
        (gm, "journal.remove", {"card": card}),
        (gm, "session.start", {}),
    ]
    return chance.choice(moves)


def in_secret(party, name, chance):
    gm, ann = party.gm, party.ann
    card = card_of(ann, name)
    for_ann = {"kind": NAMES[name], "name": name, "text": f"Secret {chance.random()}", "to": [seat_of(ann)]}
    moves = [
        (ann, "journal.note", {"card": card, "text": "Secret", "private": True}),
        (gm, "say", {"text": f"Secret of {name}", "character": card, "to": [seat_of(ann)]}),
        (gm, "journal.clock", {"card": card, "name": "Secret"}),
        (gm, "journal.add", for_ann | {"name": "Vane", "kind": "person"}),
    ]
    if card_of(party.bob, name) == "none":
        moves += [(gm, "journal.add", for_ann)] * 3 + [(gm, "journal.edit", {"card": card, "text": "Secret"})]
    elif not opened(party.bob, card_of(party.bob, name)).card.is_private:
        moves.append((gm, "journal.add", for_ann))
    return chance.choice(moves)


def attempt(person, action, params):
    try:
        return person.do(action, **params).text
    except Refusal as refusal:
        return str(refusal)


def told(person):
    pages = [ask(person, "journal"), *(opened(person, card.id) for card in person.view.journal)]
    return _RANDOM.sub("", all_known_to(person) + "".join(page.model_dump_json() for page in pages))


@pytest.mark.parametrize("seed", range(2))
def test_a_player_learns_nothing_from_what_another_was_told(new_party, visit, seed):
    plain, secretive = (new_party(starter=False) for _ in range(2))
    chance = random.Random(seed)
    for step in range(30):
        name, other = chance.sample(sorted(NAMES), 2)
        attempt(*in_secret(secretive, chance.choice([name, other]), chance))
        words = f"{other} and Vane, {step}"
        answers = [attempt(*in_the_open(it, name, words, random.Random(seed * 99 + step))) for it in (plain, secretive)]
        assert answers[0] == answers[1]
        if step % 5 == 4:
            assert told(plain.bob) == told(secretive.bob)
    assert "Secret" in told(secretive.ann)
    for address in ("search?q=vane", "search?q=secret", "preview/journal", "preview/introduce"):
        first, second = (_RANDOM.sub("", visit(it.bob, address).raise_for_status().text) for it in (plain, secretive))
        assert re.sub(r'data-draft=".*?"', "", first) == re.sub(r'data-draft=".*?"', "", second)
    assert_comes_back(secretive)
