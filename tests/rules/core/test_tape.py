from app.rules.core.tape import Tape


def counting():
    faces = iter(range(1, 100))
    return lambda sides: next(faces)


def test_a_die_is_found_by_its_purpose_not_its_position():
    first = Tape(counting())
    attack, damage = first.roll("attack", 20), first.roll("damage", 6)
    again = Tape(counting(), recorded=first.dice)
    assert (again.roll("damage", 6), again.roll("attack", 20)) == (damage, attack)
    assert not again.drew_anything


def test_dice_for_one_purpose_get_their_own_keys():
    tape = Tape(counting())
    assert [tape.roll("damage", 6).key for _ in range(3)] == ["damage", "damage #2", "damage #3"]


def test_a_face_that_a_run_does_not_ask_for_stays_on_the_tape():
    first = Tape(counting())
    damage = first.roll("damage", 6)
    assert damage in Tape(counting(), recorded=first.dice).dice


def test_faces_rolled_by_hand_are_used_in_order_for_their_size_and_marked():
    tape = Tape(lambda sides: 1, by_hand={6: [5, 4]})
    dice = [tape.roll("x", 6), tape.roll("y", 20), tape.roll("x", 6), tape.roll("x", 6)]
    assert [(die.face, die.by_hand) for die in dice] == [(5, True), (1, False), (4, True), (1, False)]


def test_a_secret_pick_cannot_be_rolled_by_hand():
    assert Tape(lambda sides: 1, by_hand={2: [2]}).pick("draw", ["top", "bottom"]) == "top"


def test_a_reroll_remembers_the_old_face():
    tape = Tape(counting())
    rerolled = tape.reroll(tape.roll("attack", 20))
    assert (rerolled.was, rerolled.face, tape.dice) == ((1,), 2, (rerolled,))
