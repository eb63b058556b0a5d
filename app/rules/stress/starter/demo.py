"""The demo stops on the characters' turn: two have declared, and the third has a save to make first."""

from app.rules.stress.combat.sides import OPENING, SideFight
from app.rules.table.demo import Actor, Demo, bring_foe, explore, introduce, next_session, show_the_map, take_character


def _play(gm: Actor, first: Actor, second: Actor, third: Actor) -> None:
    dov = take_character(first, "Dov Halloran")
    marit = take_character(second, "Marit Osei")
    juniper = take_character(third, "Juniper Tan")
    introduce(gm, "lead", "Find Nan Pellow", "She has not answered the telephone for nine days.")
    show_the_map(gm)
    explore(gm, "1. Porch", taking=("flashlight",), margin="Juniper read the guest book. Hers says Tuesday.")
    third.do("say", character=juniper, text="That book has my name in it.")
    gm.do("harm", target=juniper, amount=1, kind="stress")
    explore(gm, "2. Dining room", taking=("silver ladle", "$120"), margin="Marit changed Col’s bandage.")
    col = introduce(gm, "person", "Col", "Nan’s grandson. He has lost a hand, and says that it was no trouble.")
    second.do("journal.note", card=col, text="That is a clean cut. Someone who loves him did it.")
    next_session(gm, title="A place laid for each", recap="The tide shut the causeway, and dinner is at midnight.")

    explore(gm, "4. Kitchen", margin="They have not found the salt.")
    gm.do("say", text="Dov touches the stove. Two wet things drop out of the flue.")
    bold = bring_foe(gm, "Brine Imp")
    sly = bring_foe(gm, "Brine Imp")
    lurker = bring_foe(gm, "The Drowned Man", hidden=True)
    gm.do("fight.start", combatants=[dov, marit, juniper, bold, sly, lurker])
    weapons = {dov: (first, "Fire axe"), marit: (second, "Crowbar"), juniper: (third, "Kitchen knife")}

    def attack(character: str, target: str) -> None:
        player, weapon = weapons[character]
        player.do("attack", attacks=[{"by": character, "weapon": weapon}], targets=[target])

    fight = gm.table.one(SideFight)
    if fight.round == OPENING:
        for character in fight.quick or ():
            attack(character, bold)
    attack(marit, sly)
    attack(juniper, sly)
    gm.do("save.ask", characters=[dov], ability="ctrl")


DEMO = Demo("The Salt House", _play)
