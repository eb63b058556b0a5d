"""The demo stops in a scene of its second session: one Challenge has been faced, and another is waiting."""

from app.rules.burn.sheet import Character
from app.rules.table.demo import Actor, Demo, bring_foe, explore, introduce, next_session, show_the_map, take_character


def _play(gm: Actor, first: Actor, second: Actor, third: Actor) -> None:
    brannoch = take_character(first, "Brannoch Tull")
    isa = take_character(second, "Isa Quill")
    wren = take_character(third, "Wren Ashby")
    introduce(gm, "lead", "Light the lamp", "It has to be lit with something that you would rather keep.")
    show_the_map(gm)
    explore(gm, "1. Toll bridge", margin="Wren talked him round. Brannoch wears the scarf.")
    ogre = introduce(gm, "person", "Bridge Ogre", "Very large, and very frightened. He says that Oda used to sing.")
    first.do("journal.note", card=ogre, text="We promised to bring his scarf back.")
    explore(gm, "2. The stair", margin="They read every name aloud.")
    explore(gm, "3. Keeper’s hut", taking=("45 coins",), margin="Isa has kept the page.")
    oda = introduce(gm, "person", "Oda", "The keeper. Everything in her hut has a label, and so has she.")
    second.do("journal.note", card=oda, text="She has one memory left. Do not let her spend it.")
    next_session(gm, title="Nine yards of scarf", recap="You crossed the gorge, and found a keeper with no past.")

    gm.do("say", text="Before dawn, something noses the door open and takes the pot by its handle.")
    third.do("say", character=wren, text="The lantern says that it only wants to be warm.")
    leader = {"name": "The pack’s mother", "hp": 6, "counters": [{"name": "Frost", "value": 2, "shown": True}]}
    mother = gm.do("foe.create", sheet=leader)[0]
    lurker = bring_foe(gm, "Rime Wolf", hidden=True)
    gm.do("fight.start", combatants=[isa, brannoch, mother, wren, lurker])

    [challenge] = gm.do("challenge.set", character=isa, attribute="agility", target=3, about="Reach the door first")
    runner = next(character for character in gm.table.all(Character) if character.id == isa)
    nimblest = max(runner.pile(runner.hand), key=lambda card: card.burn["agility"])
    second.do("prompt.answer", prompt=challenge, commit=[{"card": nimblest.id, "mode": "burn"}])
    second.do("fight.next")
    gm.do("challenge.set", character=brannoch, attribute="might", target=5, about="Wrench the pot free")


DEMO = Demo("The Lamp at Harrow Pass", _play)
