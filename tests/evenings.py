"""Seeded random play of each game, with something of everything that a campaign can hold."""

import random
from contextlib import suppress
from io import BytesIO

from PIL import Image

from app.exchange import portraits
from app.play.campaigns.adventure import open_adventure
from app.rules.core.errors import Refusal

FOES = {
    "luck": {"hp": 40, "armor": 1, "morale": 7, "attacks": [{"name": "Claw", "dice": "d4"}]},
    "stress": {"hp": 30, "attacks": [{"name": "Claw", "dice": "d4"}, {"name": "Wail", "dice": "d4", "stress": True}]},
    "burn": {"hp": 40},
}


def evening(party, seed, steps=40):
    """Ends in a fight, with a prompt waiting and, where the game has them, an offer open."""
    gm, ann, bob = party.gm, party.ann, party.bob
    rules, chance = gm.seat.campaign.game.key, random.Random(seed)
    gm.dice.random.seed(seed)
    hers, his = (player.do("character.random").created[0] for player in (ann, bob))
    foes = [gm.foe("Bell Ringer", **FOES[rules]), gm.foe("Lurker", hidden=True, **FOES[rules])]
    portraits.upload(gm.campaigns, ann.seat, hers, picture())
    ann.do("notes.save", character=hers, text="I took the key to the belfry.")
    ann.do("roll.save", character=hers, name="Lockpick", expression="2d6+1")
    gm.do("page.add", title="The drowned choir")
    gm.do("undo", entry=bob.do("say", text="Forget that I said this. Ünïcödé 🎲").id)
    gm.do("session.start")
    ann.do("roll", expression="d20 # eavesdropping", visibility="private")
    bob.do("roll", expression="d20 # stumbling", visibility="blind")
    gm.do("fight.start", combatants=[hers, his, *foes])
    for _ in range(steps):
        any_move(party, chance)
    if gm.view.fight is None:
        gm.do("fight.start", combatants=[hers, his, *foes])
    newcomer = ann.do("character.random").created[0]
    gm.do("condition.add", targets=[newcomer], name="Soaked")
    _CLIFFHANGERS[rules](party, newcomer)


def picture():
    file = BytesIO()
    Image.linear_gradient("L").save(file, "PNG")
    return file.getvalue()


def any_move(party, chance):
    """One of the things that could happen next, which the rules may refuse. Returns the entry, if there is one."""
    gm, player = party.gm, chance.choice([party.ann, party.bob])
    view, recent = player.view, gm.log(limit=6)
    hero = chance.choice([each for each in view.characters if each.yours])
    foe = chance.choice(gm.view.foes)
    moves = [
        (player, "roll", {"expression": "2d6+1", "visibility": chance.choice(["public", "private", "blind"])}),
        (player, "say", {"text": f"I try door {chance.randint(1, 99)}.", "character": hero.id}),
        (gm, "harm", {"target": chance.choice([hero, foe]).id, "amount": 2}),
        (gm, "clock.advance", {"minutes": 10}),
        (gm, "fight.next", {}),
        (gm, "reveal", {"entry": chance.choice(recent).id}),
        (gm, "undo", {"entry": chance.choice([e for e in recent if e.dice] or recent[-1:]).id, "cascade": True}),
        *_MOVES[gm.seat.campaign.game.key](gm, player, hero, foe, chance) * 2,
        *[(player, "prompt.answer", {"prompt": prompt.id}) for prompt in view.prompts[:2]] * 2,
        *[(player, offer.action, offer.params) for entry in player.log(limit=6) for offer in entry.offers][:4],
    ]
    who, action, params = chance.choice(moves)
    with suppress(Refusal):
        return who.do(action, **params)
    return None


def _luck(gm, player, hero, foe, chance):
    return [
        (player, "attack", {"character": hero.id, "target": foe.id}),
        (player, "test", {"character": hero.id, "ability": "pre"}),
        (player, "character.adjust", {"character": hero.id, "field": "luck", "by": 1}),
        (gm, "foe.attack", {"attacker": foe.id, "target": hero.id}),
    ]


def _stress(gm, player, hero, foe, chance):
    return [
        (player, "attack", {"attacks": [{"by": hero.id, "weapon": hero.weapons[0].name}], "targets": [foe.id]}),
        (gm, "attack", {"attacks": [{"by": foe.id, "weapon": chance.choice(foe.weapons).name}], "targets": [hero.id]}),
        (gm, "save.ask", {"characters": [hero.id], "ability": "ctrl"}),
        (gm, "side.resolve", {}),
    ]


def _burn(gm, player, hero, foe, chance):
    commit = [{"card": card.id, "mode": chance.choice(["play", "burn"])} for card in hero.hand[:1]]
    return [
        (player, "card.draw", {"character": hero.id}),
        (player, "card.commit", {"character": hero.id, "commit": commit}),
        (gm, "challenge.set", {"character": hero.id, "attribute": "wits", "target": chance.randint(1, 5)}),
    ]


def _luck_cliffhanger(party, hero):
    party.gm.do("character.adjust", character=hero, field="luck", by=1)
    party.gm.do("test.ask", characters=[hero], ability="tgh")
    party.ann.do("test", character=hero, ability="agi", d20=5)


_MOVES = {"luck": _luck, "stress": _stress, "burn": _burn}
_CLIFFHANGERS = {
    "luck": _luck_cliffhanger,
    "stress": lambda party, hero: party.gm.do("save.ask", characters=[hero], ability="dex"),
    "burn": lambda party, hero: party.gm.do("challenge.set", character=hero, attribute="might", target=3),
}


def furnish(party):
    """What version 2 added: an edited game, an adventure, a handout, a whisper, a counter, loot and an ally."""
    gm, ann = party.gm, party.ann
    gm.do(
        "game.edit", title="Ours", look="sea", names={"hp": "Vigour"}, fields=["Bonds"], tables={"given_names": "Ada"}
    )
    open_adventure(gm.campaigns, gm.seat)
    gm.do("page.show", page=gm.view.prep.pages[0].id, to=[ann.seat.viewer.seat])
    gm.do("say", text="/w Ann Mind the bell rope.")
    gm.do("counter.create", name="Tide", value=90, tick={"by": -1, "minutes": 10}, hidden=True)
    gm.do("stash.add", name="Silver ladle", to=gm.do("container.add", name="The mule").created[0])
    gm.do("money.adjust", holder="stash", by=35)
    porter = gm.foe("Porter", **FOES[gm.seat.campaign.game.key])
    gm.do("foe.side", foe=porter, side="ally", seat=ann.seat.viewer.seat)
    model = gm.do("character.random").created[0]
    gm.do("character.field", character=model, field="Bonds", text="Owes the ferryman.")
    gm.do("character.offer", character=model)
    gm.do("character.remove", character=model)
