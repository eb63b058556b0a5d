"""Cairn's demo stops in a room, not a fight, so that the map and the text are in sight. One save is waiting."""

from app.rules.stress.sheet import Character
from app.rules.table.demo import Actor, Demo, bring_foe, explore, introduce, next_session, show_the_map, take_character

RECAP = "Issy robbed a stone feast. A drowned queen told Wenna that the hounds like a song."


def _play(gm: Actor, first: Actor, second: Actor, third: Actor) -> None:
    hob = take_character(first, "Hob Tarn")
    wenna = take_character(second, "Wenna")
    issy = take_character(third, "Issy Crake")

    weaver = introduce(gm, "person", "Maud the weaver", "She weaves Sallow’s hound each autumn. Pim is her son.")
    third.do("journal.note", card=weaver, text="She knows what the hounds are for. Ask her again, without the others.")
    pim = introduce(gm, "lead", "Bring Pim home", "He is nine, and has a crust and a knife. Maud offers 40 gp.")
    first.do("journal.note", card=pim, text="I told her that we would not take the money.")
    third.do("journal.note", card=pim, text="Hob does not speak for all of us.")
    gm.do("clock.season", season="Autumn")
    gm.do("clock.advance", minutes=9 * 60 + 20)
    show_the_map(gm)
    explore(gm, "1. Gate", margin="Hob wanted to burn it. Wenna sat on the tinderbox.")
    explore(gm, "2. Hall", taking=("horn cup",), margin="Issy took the cup. The sleeper is awake, and following.")
    explore(gm, "3. Well", taking=("silver spindle",), margin="The queen owes them one more answer.")
    queen = introduce(gm, "person", "Queen Aldith", "A face in the well. She trades answers for true news.")
    second.do("journal.note", card=queen, text="Sing to the hounds and they sleep. She owes us one more answer.")
    next_session(gm, title="The queen in the well", recap=RECAP)

    bearer = next(character for character in gm.table.all(Character) if character.id == hob)
    first.do("item.light", character=hob, item=next(item.id for item in bearer.items if item.name == "Torch"))
    explore(gm, "4. Kennel", taking=("12 gp",), margin="If anyone sings, the hounds sleep on.")
    bring_foe(gm, "Barrow sleeper", hidden=True)
    third.do("say", character=issy, text="Does anybody know a lullaby?")
    second.do("say", character=wenna, text="I have read about them. It was a short book.")
    third.do("save", character=issy, ability="dex")
    gm.do("save.ask", characters=[hob], ability="dex")


CAIRN_DEMO = Demo("The Wicker Gate", _play)
