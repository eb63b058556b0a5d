"""Seeded random play through every action of each game. A broken invariant is no refusal, so it fails these tests."""

import re
from functools import cache
from itertools import cycle
from random import Random
from types import SimpleNamespace

import pytest

from app.play.analysis.recap import every_recap
from app.play.campaigns import Campaigns
from app.play.writing.request import Request
from app.rules.core.action import Who
from app.rules.core.errors import Refusal
from app.rules.registry import GAMES
from app.rules.table.prompts import Topic
from app.rules.table.secrecy import sentence_of
from app.rules.text.withholding import withheld
from tests.exchange.moving import assert_comes_back
from tests.memory import MemoryCampaigns
from tests.rules.random_play import SECRET, Chooser, rare_moves
from tests.support import STARTS, Person

LEAST_EVENINGS, MOST_EVENINGS, STEPS = 10, 80, 250
READY_MADE = {"luck": "Big Tom Adeyemi", "stress": "Marit Osei", "burn": "Wren Ashby"}
# They take a file's contents, and tests/exchange plays them.
FROM_FILES = {"portrait.set", "portrait.remove"}
FOR_OLDER_CAMPAIGNS = {"starter.update", "supplies.mark"}  # tests/test_saved_versions.py
NEVER_ASKED_FOR = {
    "burn": {"initiative.roll", "initiative prompt", "prompt.decline", "prompt.settle", "shop.buy", "item.reload"}
    | {"shop.open"}
}
OFTEN = ("harm", "attack", "foe.attack", "fight.next", "fight.start", "challenge.set", "item.take", "sleep.party")

LEADS_TO = {
    **dict.fromkeys(("power.save", "use.save", "use"), ("use", "use.refill")),
    "house_rules.set": ("fight.open",),
    "fight.start": ("fight.open", "attack.again"),
    "test": ("fumble.rule",),
    "money.adjust": ("shop.buy", "money.give", "money.spend", "money.accept"),
    "money.give": ("money.accept",),
    "level.grant": ("level.remove", "attribute.raise"),
    **dict.fromkeys(("gear.save", "item.add", "item.light"), ("item.light", "item.put_out")),
    "journal.note": ("journal.remove_note",),
    "import": ("section.split", "section.join", "page.update"),
    **dict.fromkeys(("page.show", "page.save"), ("page.update",)),
    **dict.fromkeys(("attack", "side.resolve"), ("attack.again",)),
    "sleep": ("sleep.share",),
    "character.edit": ("sleep.share", "money.accept", "item.make_room"),
    "fatigue.take": ("item.make_room",),
    "harm": ("save.fallout", "broken.ask", "treat", "fall.answer"),
    "prompt.dismiss": ("broken.ask",),
    "defend": ("prompt.decline",),
    **dict.fromkeys(("foe.create", "stash.add", "stash.take"), ("item.drop", "item.give", "shop.sell", "armor.wear")),
    "journal.add": ("journal.merge", "journal.remove"),
}


@cache
def schema_of(action):
    return action.params.model_json_schema()


def ways_to_answer(prompt, sheet):
    """What its page offers."""
    match prompt.kind:
        case "level":
            choices = sheet.level_choices
            abilities = [{"choice": "ability", "ability": each} for each in choices.abilities]
            return (
                abilities + [{"choice": "power", "power": each.name} for each in choices.powers] + [{"choice": "luck"}]
            )
        case "challenge":
            return [*({"commit": [{"card": card.id, "mode": "burn"}]} for card in sheet.hand[:1]), {"concede": True}]
        case "make_room":
            return [{"item": item.id} for item in sheet.items if item.kind == "gear" and item.slots]
        case "sleep":
            return [{"restore": "abilities"}, {"restore": "hp"}]
        case "share_points":
            points, left = {}, prompt.details["points"]
            for ability, lost in sheet.ability_damage.items():
                points[ability] = min(lost, left)
                left -= points[ability]
            return [{"points": points}]
    return [{}]


class Evening:
    def __init__(self, party, seed, unmet):
        self.party, self.gm, self.chance = party, party.gm, Random(seed)
        self.game = self.gm.seat.campaign.game
        self.gm.dice.random.seed(seed)
        self.unmet = unmet  # the actions and prompts that no evening has reached yet
        self.ready_made = next((each.name for each in self.gm.view.ready_made), READY_MADE[self.game.key])
        hers = party.ann.do("character.ready", name=self.ready_made).created[0]
        self.gm.do("character.edit", character=hers, sheet={"name": f"Vera {SECRET}"})
        party.bob.do("character.random")
        self.gm.foe(f"Cultist {SECRET}", hp=12), self.gm.foe("Lurker", hidden=True, hp=6)

    def step(self):
        view, choice = self.gm.view, self.chance.choice
        answers = [
            ("prompt.answer", {"prompt": prompt.id, **answer})
            for prompt in view.prompts
            for answer in ways_to_answer(prompt, view.figure(prompt.character))
        ]
        offers = [(button.action, button.params) for entry in self.gm.log(limit=2) for button in entry.offers]
        rare = list(rare_moves(self.game.key, view, self.chance)) if view.characters and view.foes else []
        never_made = [move for move in rare if self.unmet & {move[0], *LEADS_TO.get(move[0], ())}]
        undos = [("undo", {"entry": entry.id, "cascade": True}) for entry in self.gm.log(limit=5)]
        pools = [
            (pool, weight)
            for pool, weight in ((answers, 3), (offers, 1), (undos, 1), (rare, 5), (never_made, 3), (None, 14))
            if pool != []
        ]
        [pool] = self.chance.choices(*zip(*pools, strict=True))
        name, params = choice(pool) if pool else self._any_action()
        answered = self.gm.seat.campaign.table.find(self.game.kinds["prompt"], params.get("prompt"))
        by_hand = name in ("attack", "retreat") and self.game.key == "stress" and self.chance.random() < 0.3
        who = choice([self.gm] * 4 + [self.party.ann])
        try:
            who.do(name, ask_for_faces=by_hand, **params if who is self.gm else withheld(params))
        except Refusal as refusal:
            assert_keeps_the_secret("" if who is self.gm else sentence_of(refusal))
        else:
            self.unmet -= {name, answered.action} if name == "prompt.answer" else {name}
        assert_keeps_the_secret("".join(entry.model_dump_json() for entry in self.party.ann.log(limit=1)))

    def check_prompts(self):
        view = self.gm.view
        for prompt in view.prompts:
            self.unmet.discard(f"{prompt.kind} prompt")
            answers = ways_to_answer(prompt, view.figure(prompt.character))
            assert any(self._would_go_through({"prompt": prompt.id, **answer}) for answer in answers), prompt

    def _would_go_through(self, answer):
        try:
            return self.gm.campaigns.attempt(self.gm.seat, Request(action="prompt.answer", params=answer))
        except Refusal as refusal:
            print(refusal)  # pytest shows it if no answer goes through
            return False

    def _any_action(self):
        actions = [each for each in self.game.actions.values() if each.who is not Who.PROMPTED]
        unmet = [each for each in actions if each.name in self.unmet]
        usual = actions + [each for each in actions if each.name in OFTEN] * 4
        action = self.chance.choice(unmet if unmet and self.chance.random() < 0.4 else usual)
        schema = schema_of(action)
        params = Chooser(self.gm.seat.campaign.table, self.chance).value(schema, schema.get("$defs", {}))
        hints = {
            "several": {"amount": 2},
            "character.ready": {"name": self.ready_made},
            "character.hand": {"seat": self.party.bob.seat.viewer.seat},
            "house_rules.set": {"hand_dice": self.chance.random() < 0.5},
            "bestiary.save": {"sheet": {"name": f"Hag {self.chance.randrange(99)}"}},
            "button.foe": {"sheet": {"name": f"Imp {self.chance.randrange(99)}"}},
            "bestiary.import": {"text": "Hag: HP 9"},
            "section.split": {"part": 0, "revision": None},
        }
        return action.name, params | hints.get(action.name, {})


@pytest.fixture
def campaigns(dice):
    return MemoryCampaigns(dice)


@pytest.mark.parametrize("rules", GAMES)
def test_every_prompt_can_be_answered_each_evening_comes_back_and_all_of_it_undoes(new_party, rules, database):
    """The evenings take turns among the ways to start the game, and between them reach every action and prompt."""
    game = GAMES[rules]
    presets = cycle(preset for its_rules, preset in STARTS.values() if its_rules == rules)
    prompts = [f"{topic} prompt" for topic in game.declared(Topic)]
    unmet = {*game.actions, *prompts} - FROM_FILES - FOR_OLDER_CAMPAIGNS - NEVER_ASKED_FOR.get(rules, set())
    for seed in range(MOST_EVENINGS):
        evening = Evening(new_party(preset=next(presets)), seed, unmet)
        gm, states = evening.gm, {}
        for _ in range(STEPS):
            evening.step()
            evening.check_prompts()
            states[gm.log(limit=1)[0].id] = gm.seat.campaign.table
        party = stored(evening.party, database)
        assert_comes_back(party)
        assert_no_secret_reached(party.ann)
        undo_to_each_point(gm, states)
        if not unmet and seed + 1 >= LEAST_EVENINGS:
            break
    assert unmet == set()


def stored(party, database):
    party.gm.campaigns.store(database, party.gm.seat)
    campaigns = Campaigns(database)
    people = {name: Person(campaigns, party.gm.dice, getattr(party, name).token) for name in ("gm", "ann", "bob")}
    return SimpleNamespace(**people)


def assert_no_secret_reached(player):
    for sent in (player.view, *player.log(), *every_recap(player.campaigns.log, player.seat)):
        assert_keeps_the_secret(sent.model_dump_json())


def assert_keeps_the_secret(sent):
    assert "shh" not in sent, re.findall(".{0,90}shh", sent)


def undo_to_each_point(gm, states):
    """A point counts unless something before it was undone later, when it is no longer on the way back."""
    log = gm.log()
    place = {entry.id: at for at, entry in enumerate(log)}
    earliest_undone = len(log)
    for at, entry in reversed(list(enumerate(log))):
        if entry.id in states and earliest_undone > at:
            assert {each.id: each for each in gm.seat.campaign.table} == {each.id: each for each in states[entry.id]}
        if entry.action == "undo":
            marks = gm.campaigns.stored(gm.seat, entry.id).marks
            earliest_undone = min(earliest_undone, *(place[mark.entry] for mark in marks))
        elif entry.status != "undone":
            gm.do("undo", entry=entry.id)
