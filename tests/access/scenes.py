"""For each action that the world as it stands would refuse, a scene in which it goes through.

A scene returns the parameters that it settles. That of a prompted action leaves Ann its prompt, and returns her answer.
"""

from tests.access.actions import a_container, a_saved_creature, anns_ally, params_for
from tests.books.reading import seat_of

_TENS = {"str": 10, "dex": 10, "ctrl": 10}


def set_the_scene(world, action):
    """Returns the parameters."""
    scene = (_SHARED | _OWN[world.rules]).get(action.name)
    return scene(world) if scene else params_for(world, action)


def _after(action, params=lambda world: {}, then=lambda world: {}):
    """A scene that the GM sets with one action."""

    def scene(world):
        world.gm.do(action, **params(world))
        return then(world)

    return scene


def _hers(world, **more):
    return {"character": world.hero, **more}


def _edited(sheet, **more):
    return _after("character.edit", lambda world: _hers(world, sheet=sheet), lambda world: _hers(world, **more))


def _at_peace(then):
    return _after("fight.end", then=then)


def _hurt_after_the_fight(then):
    return _at_peace(_after("character.adjust", lambda world: _hers(world, field="hp", by=-1), then))


def _with_money(holder, then):
    return _after("money.adjust", lambda world: {"holder": holder(world), "by": 5}, then)


def _some_loot(world, to="stash"):
    return {"item": world.gm.do("stash.add", name="Crowbar", to=to).created[0]}


def _loot_in_the_scene(world):
    _some_loot(world, to="scene")
    return {}


def _a_dead_foe(world):
    foe = world.gm.foe(hp=1)
    world.gm.do("harm", target=foe, amount=9)
    return {"foes": [foe]}


def _an_encounter(world):
    fields = {"name": "Ambush", "groups": [{"creature": a_saved_creature(world)}]}
    return {"encounter": world.gm.do("encounter.save", fields=fields).created[0]}


def _a_foes_picture(world):
    world.gm.do("picture.add", on=world.foe, picture="0" * 32)
    return {"on": world.foe}


def _a_condition_to_shake_off(world):
    return {"condition": world.gm.do("condition.add", targets=[world.hero], name="Held").created[0]}


def _starter_gear_without_its_steps(world):
    world.gm.do("weapon.save", character=world.hero, name="Revolver", dice="d6")
    return {}


def _some_gear(world):
    world.gm.do("gear.save", character=world.hero, name="Pot lid")
    return _hers(world, item=world.ann.sees(world.hero).gear[-1].id)


def _armor_in_her_pack(world):
    world.gm.do("character.edit", character=world.hero, sheet={"armor": 1, "max_armor": 1})
    world.ann.do("stash.take", character=world.hero, item=world.gm.do("stash.add", name="Stab vest").created[0])
    return _hers(world, item=next(iter(world.ann.sees(world.hero).carried_armor)))


def _frozen(world):
    world.gm.do("fight.end")
    world.ann.do("freeze", character=world.hero, d20=2)
    return _hers(world)


def _a_weapon(world, equipment="Knife"):
    world.gm.do("equip", character=world.hero, equipment=equipment)
    return _hers(world, weapon=world.ann.sees(world.hero).weapons[-1].id)


def _a_fired_crossbow(world):
    world.gm.do("fight.end")
    crossbow = _a_weapon(world, "Crossbow")
    world.ann.do("attack", target=world.foe, d20=5, **crossbow)
    return _hers(world, item=crossbow["weapon"])


def _a_free_attack(world):
    world.gm.do("foe.attack", attacker=world.foe, target=world.hero)
    world.ann.answer("defend", d20=20)
    return {"prompt": world.ann.view.prompts[-1].id}


def _broken(world):
    world.gm.do("harm", target=world.hero, amount=world.ann.sees(world.hero).hp, pierce=True)
    return {}


def _a_broken_roll_put_off(world):
    _broken(world)
    world.gm.do("prompt.dismiss", prompt=world.ann.view.prompts[-1].id)
    return _hers(world)


def _an_injury(world):
    _broken(world)
    world.ann.answer("broken", d20=[7, 5], d12=5)
    return _hers(world, injury=world.ann.sees(world.hero).injuries[0].id)


def _a_fallen_ally(world):
    ally = anns_ally(world)["ally"]
    world.gm.do("harm", target=ally, amount=5)
    return _hers(world, patient=ally)


def _initiative_is_asked_for(world):
    world.gm.do("fight.end")
    world.gm.do("fight.start", combatants=[world.hero, world.foe], players_roll=True)
    return {}


def _an_item(world, **fields):
    world.gm.do("item.add", character=world.hero, fields={"name": "Chalk", "slots": 0, **fields})
    return _hers(world, item=world.ann.sees(world.hero).items[-1].id)


def _two_items(world):
    first = _an_item(world)["item"]
    return _an_item(world, name="String") | {"before": first}


def _a_newcomer(world, **sheet):
    """Ann's, and outside the fight."""
    newcomer = world.gm.character("Marit", **{"hp": 4, "abilities": _TENS, **sheet})
    world.gm.do("character.hand", character=newcomer, seat=seat_of(world.ann))
    return newcomer


def _one_slot_left(world):
    return _a_newcomer(world, items=[{"name": "Brick"}] * 9)


def _a_gift(world):
    porter = world.gm.character("Porter", items=[{"name": "Lamp"}])
    world.gm.do("item.give", character=porter, item=world.gm.sees(porter).items[0].id, to=_one_slot_left(world))
    return {}


def _a_purse(world):
    world.gm.do("house_rules.set", heavy_purse=100)
    world.gm.do("money.adjust", holder="stash", by=100)
    world.gm.do("money.give", holder="stash", to=_one_slot_left(world), amount=100)
    return {}


def _no_room_for_fatigue(world):
    laden = _a_newcomer(world, items=[{"name": "Brick"}] * 10)
    world.gm.do("fatigue.take", character=laden)
    return {"item": world.ann.sees(laden).items[0].id}


def _harmed_past_hp(kind):
    return _after("harm", lambda world: {"target": _a_newcomer(world), "amount": 5, "kind": kind})


def _a_scar(world):
    scarred = _a_newcomer(world, hp=5)
    world.gm.do("house_rules.set", scars=True)
    world.gm.do("harm", target=scarred, amount=5)
    return {"character": scarred, "scar": world.gm.sees(scarred).scars[0].id}


def _opening_saves_are_owed(world):
    world.gm.do("fight.end")
    world.gm.do("house_rules.set", hand_dice=True)
    world.gm.do("fight.start", combatants=[world.hero, world.foe])
    return {}


def _a_throw_is_owed(world):
    _opening_saves_are_owed(world)
    world.ann.answer("opening_save", d20=1)
    world.ann.do("attack", attacks=[{"by": world.hero}], targets=[world.foe], ask_for_faces=True)
    return {}


def _an_attack_to_repeat(world):
    world.gm.do("fight.end")
    world.gm.do("fight.start", combatants=[world.hero, world.foe], d20=20)
    world.gm.do("side.resolve")
    world.gm.do("attack", attacks=[{"by": world.foe, "weapon": "Claw", "impaired": True}], targets=[world.hero])
    world.gm.do("side.resolve", d4=1)
    world.gm.do("side.resolve")
    return {}


def _points_to_share(world):
    world.gm.do("fight.end")
    battered = _a_newcomer(world)
    for ability in ("dex", "ctrl"):
        world.gm.do("harm", target=battered, amount=3, ability=ability)
    world.ann.do("sleep", character=battered, restore="abilities", d6=3)
    return {"points": {"dex": 1, "ctrl": 2}}


def _unchallenged(then):
    return _after("prompt.dismiss", lambda world: {"prompt": world.ids["prompt"]}, then)


def _a_card(world, mode):
    return _hers(world, commit=[{"card": world.ann.sees(world.hero).hand[0].id, "mode": mode}])


def _a_burn(world):
    hand = world.ann.sees(world.hero).hand
    world.ann.answer("challenge", concede=True)
    world.ann.do("card.commit", character=world.hero, commit=[{"card": card.id, "mode": "burn"} for card in hand])
    return _hers(world)


def _a_hurt_ally(world):
    ally = anns_ally(world)["ally"]
    world.gm.do("harm", target=ally, amount=1)
    return ally


def _a_modifier(world):
    world.gm.do("modifier.add", character=world.hero, name="Limp", modifiers={"might": -1})
    return _hers(world, modifier=world.ann.sees(world.hero).modifiers[-1].id)


def _a_level_to_grant(world):
    return {"characters": [world.hero], "content": world.gm.view.library.levels[0].id}


def _a_design(world):
    return world.gm.view.library.cards[0]


def _a_deck(world):
    return {"fields": {"name": "Lean", "cards": [{"card": _a_design(world).name}]}}


_SHARED = {
    "foe.reveal": lambda world: {"foe": world.gm.foe(hidden=True)},
    "foe.clear": _a_dead_foe,
    "foe.side": lambda world: {"foe": world.foe, "side": "ally"},
    "content.edit": lambda world: {"content": a_saved_creature(world), "sheet": {"name": "Eel"}},
    "content.remove": lambda world: {"content": a_saved_creature(world)},
    "house_rules.set": lambda world: {"foe_health": "number"},
    "resume": _after("pause"),
    "fight.start": _at_peace(lambda world: {"combatants": [world.hero, world.foe]}),
    "fight.add": lambda world: {"combatant": world.gm.foe()},
    "fight.previous": _after("fight.next"),
    "initiative.roll": _initiative_is_asked_for,
    "condition.shake_off": _a_condition_to_shake_off,
    "counter.edit": lambda world: {
        "counter": world.ann.do("counter.create", name="Oaths", on=world.hero).created[0],
        "name": "Vows",
    },
    "money.spend": _with_money(lambda world: world.hero, lambda world: {"holder": world.hero, "amount": 1}),
    "money.give": _with_money(
        lambda world: world.hero, lambda world: {"holder": world.hero, "to": world.friend, "amount": 1}
    ),
    "money.share": _with_money(lambda world: "stash", lambda world: {"characters": [world.hero]}),
    "stash.take": lambda world: _hers(world, **_some_loot(world)),
    "stash.move": lambda world: _some_loot(world) | {"to": "scene"},
    "stash.remove": _some_loot,
    "stash.sell": lambda world: _some_loot(world) | {"price": 1},
    "scene.clear": _loot_in_the_scene,
    "container.remove": lambda world: {"container": a_container(world)["container"]},
    "bestiary.add": lambda world: {"creature": a_saved_creature(world)},
    "encounter.start": _at_peace(_an_encounter),
    "picture.remove": _a_foes_picture,
    "game.reset": _after("game.edit", lambda world: {"title": "Ours"}),
}
_OWN = {
    "luck": {
        "prompt.settle": _broken,
        "prompt.decline": _a_free_attack,
        "starter.update": _starter_gear_without_its_steps,
        "shop.sell": lambda world: _some_gear(world) | {"price": 1},
        "item.give": lambda world: _some_gear(world) | {"to": world.friend},
        **dict.fromkeys(("item.drop", "gear.remove"), _some_gear),
        "item.reload": _a_fired_crossbow,
        "character.adjust": lambda world: _hers(world, field="hp", by=-1),
        "character.status": lambda world: _hers(world, status="dead"),
        "injury.remove": _an_injury,
        "equip": lambda world: _hers(world, equipment="Knife"),
        "weapon.edit": lambda world: _a_weapon(world) | {"name": "Shiv"},
        "weapon.state": lambda world: _a_weapon(world) | {"state": "dropped"},
        "weapon.remove": _a_weapon,
        "armor.repair": _edited({"armor": 1, "max_armor": 2}),
        "armor.wear": _armor_in_her_pack,
        "freeze.end": _frozen,
        "broken.ask": _a_broken_roll_put_off,
        "broken.roll": _broken,
        "treat": _a_fallen_ally,
        "level.up": _after("level.grant", lambda world: {"characters": [world.hero]}, lambda world: {"choice": "luck"}),
    },
    "stress": {
        "character.swap": lambda world: {"character": world.ann.do("character.random").created[0]},
        "character.adjust": lambda world: _hers(world, field="hp", by=-1),
        "character.status": lambda world: _hers(world, status="retired"),
        "item.drop": _an_item,
        "item.take": lambda world: _hers(world, gear="Crowbar"),
        "item.move": _two_items,
        "item.use": lambda world: _an_item(world, uses=2),
        "item.accept": _a_gift,
        "item.make_room": _no_room_for_fatigue,
        "money.accept": _a_purse,
        "contest": lambda world: {"at_risk": world.hero, "opponent": world.foe, "ability": "str"},
        "save.critical_damage": _harmed_past_hp("damage"),
        "save.fallout": _harmed_past_hp("stress"),
        **dict.fromkeys(("save.opening", "fight.open"), _opening_saves_are_owed),
        "dice.throw": _a_throw_is_owed,
        "attack.again": _an_attack_to_repeat,
        **dict.fromkeys(("rest", "sleep"), _hurt_after_the_fight(_hers)),
        **dict.fromkeys(("rest.party", "sleep.party", "rest.week"), _hurt_after_the_fight(lambda world: {})),
        "sleep.share": _points_to_share,
        "heal": _hurt_after_the_fight(lambda world: {"target": world.hero, "amount": 1}),
        "scar.recover": _a_scar,
    },
    "burn": {
        "character.create": lambda world: {"sheet": {"name": "Wren"}},
        "modifier.remove": _a_modifier,
        "attribute.raise": _edited({"xp": 20}, attribute="might"),
        "level.grant": _a_level_to_grant,
        "level.remove": _after(
            "level.grant", _a_level_to_grant, lambda world: _hers(world, level=world.ann.sees(world.hero).levels[-1].id)
        ),
        "heal": lambda world: {"target": _a_hurt_ally(world), "amount": 1},
        "deck.shuffle": _after("card.commit", lambda world: _a_card(world, "discard"), _hers),
        "card.take": _unchallenged(lambda world: _hers(world, card=world.ann.sees(world.hero).hand[0].id)),
        "deck.choose": _unchallenged(lambda world: _hers(world, copies={_a_design(world).id: 3})),
        "card.commit": _unchallenged(lambda world: _a_card(world, "discard")),
        "challenge.answer": lambda world: {"concede": True},
        "fall.answer": _after("harm", lambda world: {"target": world.hero, "amount": 99}),
        "burn.clear": _a_burn,
        "deck.save": _a_deck,
        "deck.give": _unchallenged(
            lambda world: _hers(world, content=world.gm.do("deck.save", **_a_deck(world)).created[0])
        ),
    },
}
