"""Two tables that differ only in secrets give a player the same results, recaps and downloads."""

import random
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from app.play.analysis.recap import previously
from app.rules.core.errors import Refusal
from tests.books.reading import png, seat_of, write
from tests.journal.retelling import recap_for, results, show, vault_of
from tests.maps.mapping import WEST, new_map, pin

# Secrets use the same few words as open play, so that they would get in each other's way.
NAMES = ("Marta", "Marta Vane", "Vex", "Lord Vex", "The Bell", "Heron")
KINDS = ("person", "place", "faction", "lead")


def in_the_open(party, chance, aside):
    """`aside` is a secret, or nothing."""
    gm, ann = party.gm, party.ann
    name, text = chance.choice(NAMES), f"{chance.choice(NAMES)} owes {chance.choice(NAMES)}."
    cards = sorted(ann.view.journal, key=lambda card: (card.name, card.kind))
    card = chance.choice(cards).id if cards else "none"
    kind = chance.choice(KINDS)

    def fight():
        foe = gm.do("foe.create", sheet={"name": aside or "Rat", "hp": 1}, alias=name).created[0]
        lurkers = [gm.foe(aside, hidden=True)] if aside else []
        gm.do("fight.start", combatants=[foe, *lurkers])
        gm.do("harm", target=foe, amount=9)
        gm.do("fight.end")

    def explore():
        cave = new_map(gm, name=aside or "A cave", shown=True)
        gm.do("map.enter", map=cave, pin=pin(gm, cave, label=f"1. {aside or 'A room'}", points=WEST))

    return chance.choice(
        [
            lambda: gm.do("journal.add", kind=kind, name=name, text=f"{text} %%{aside}%%"),
            lambda: gm.do("journal.add", kind=kind, name=name, text=text, to=[seat_of(ann)]),
            lambda: gm.do("journal.add", kind="place", name=name, here=True),
            lambda: gm.do("journal.tick", card=card),
            lambda: gm.do("page.hide", page=card),
            lambda: ann.do("journal.note", card=card, text=text),
            lambda: ann.do("entry.star", entry=ann.do("say", text=text).id),
            lambda: show(gm, name, f"{text} %%{aside}%%"),
            lambda: gm.do("stash.add", name=f"{name} %%{aside or 'x'}%%"),
            lambda: gm.do("recap.edit", title=name, text=f"{text} %%{aside}%%"),
            lambda: gm.do("session.start"),
            fight,
            explore,
        ]
    )


def in_secret(party, chance):
    gm, bob = party.gm, party.bob
    name, text = chance.choice(NAMES), f"{chance.choice(NAMES)} is {chance.choice(NAMES)}."
    cards = bob.view.journal
    card = chance.choice(cards).id if cards else "none"

    return chance.choice(
        [
            lambda: gm.do("journal.add", kind=chance.choice(KINDS), name=name, text=text, to=[seat_of(bob)]),
            lambda: bob.do("journal.note", card=card, text=text, private=True),
            lambda: bob.do("entry.star", entry=bob.do("say", text=f"/gm {text}").id),
            lambda: gm.do("recap.edit", told={show(gm, name, text, to=[seat_of(bob)]).id: False}),
            lambda: gm.do("harm", target=gm.foe(name, hidden=True, hp=1), amount=9),
            lambda: gm.do("foe.create", sheet={"name": name}, hidden=True, side="ally"),
            lambda: write(gm, f"# {name}\n\n{text}", name),
            lambda: pin(gm, new_map(gm, png((60, 60), "red"), name=name), label=name),
        ]
    )


def all_that_ann_gets(party, visit):
    ann = party.ann
    found = [each for q in ("marta", "vex", "bell", "heron owes", "is") for each in results(ann, q)]
    recaps = [recap_for(ann, session) for session in range(1, ann.view.clock.session + 1)]
    opening = previously(ann.campaigns.log, ann.seat, datetime.now(UTC) + timedelta(days=7))
    sent = [each.model_dump_json() for each in (*found, *recaps, *opening)] + list(
        map(str, vault_of(ann, visit).items())
    )
    return [re.sub(r"[0-9a-f]{12,32}|\d{4}-\d\d-\d\d(T[\d:.]+Z)?", "…", each) for each in sent]


def played(party, seed, *, with_secrets):
    open_chance, secret_chance = random.Random(seed), random.Random(-seed)
    for _ in range(20):
        aside = secret_chance.choice(NAMES) + " the secret" if with_secrets else ""
        with suppress(Refusal):
            in_the_open(party, open_chance, aside)()
        with suppress(Refusal):
            if with_secrets:
                in_secret(party, secret_chance)()
    return party


@pytest.mark.parametrize("seed", [1, 2])
def test_secrets_change_nothing_that_a_player_finds_is_told_or_downloads(new_party, visit, seed):
    with_secrets, without = (played(new_party(), seed, with_secrets=has) for has in (True, False))
    assert with_secrets.gm.seat.campaign.seq > without.gm.seat.campaign.seq + 15
    assert all_that_ann_gets(with_secrets, visit) == all_that_ann_gets(without, visit)
