"""The demo stops in the first round of its second session, with one shot fired and a blow about to land."""

from app.rules.table.demo import Actor, Demo, bring_foe, explore, introduce, next_session, show_the_map, take_character


def _play(gm: Actor, first: Actor, second: Actor, third: Actor) -> None:
    tom = take_character(first, "Big Tom Adeyemi")
    marguerite = take_character(second, "Marguerite Voss")
    lark = take_character(third, "Lark Delacroix")
    edith = introduce(gm, "person", "Edith Harbin", "The auctioneer’s daughter. She wants lot forty-one gone.")
    second.do("journal.note", card=edith, text="Paid half without haggling. Nobody does that.")
    introduce(gm, "lead", "Put the suitcase on the 02:10", "Do not open it, or let it hear where you live.")
    show_the_map(gm)
    explore(gm, "1. Yard", taking=("crowbar",), margin="Tom fed the dog. It will follow him anywhere now.")
    explore(gm, "3. Office", taking=("$340",), margin="They have the key. Harbin is only pretending to sleep.")
    harbin = introduce(gm, "person", "Mr Harbin", "Asleep at his desk, beside two cups of tea.")
    third.do("journal.note", card=harbin, text="He has bought it back nine times. Who is the other cup for?")
    next_session(gm, title="Two cups of tea", recap="You went in by the drainpipe, and came out with the key.")

    explore(gm, "2. Sale floor", margin="Lark’s name is on a ticket in the third row.")
    gm.do("say", text="Someone is sitting among the trunks, as if waiting for a train. It stands up.")
    third.do("test", character=lark, ability="pre", skill="talk", dr=14)
    third.do("say", character=lark, text="I offered to pay its fare. It wants exact change.")

    passenger = bring_foe(gm, "The last passenger")
    driver = bring_foe(gm, "Getaway driver")
    lurker = bring_foe(gm, "Thing in the underpass", hidden=True)
    order = {marguerite: 17, passenger: 14, tom: 11, lark: 9, driver: 6, lurker: 4}
    gm.do("fight.start", combatants=list(order), initiative=order)
    second.do("attack", character=marguerite, weapon="Revolver", target=passenger)
    second.do("fight.next")
    gm.do("foe.attack", attacker=passenger, target=tom)


DEMO = Demo("Lot Forty-One", _play)
