from concurrent.futures import ThreadPoolExecutor

from app.play.campaigns import Campaigns
from tests.support import Person


def test_five_quick_taps_are_five_points_and_one_request_sent_twice_is_one_entry(gm):
    vera = gm.character(hp=9)
    with ThreadPoolExecutor(5) as pool:
        keys = [f"tap {n}" for n in range(5)] * 2
        entries = list(
            pool.map(lambda key: gm.do("character.adjust", character=vera, field="hp", by=-1, key=key), keys)
        )
    assert (gm.sees(vera).hp, len({entry.id for entry in entries}), len(gm.log())) == (4, 5, 6)


def test_a_request_key_belongs_to_its_seat(ann, bob):
    assert ann.do("roll", expression="d6", key="1").id != bob.do("roll", expression="d6", key="1").id


def test_two_stale_pages_change_different_fields_and_both_changes_stand(gm, ann):
    vera = ann.character()
    ann.do("character.edit", character=vera, sheet={"abilities": {"str": 1}})
    gm.do("character.edit", character=vera, sheet={"abilities": {"agi": 2}})
    assert ann.sees(vera).abilities == {"str": 1, "agi": 2, "pre": 0, "tgh": 0}


def test_everything_survives_a_restart_even_an_open_offer(gm, ann, database, dice):
    vera, cultist = ann.character(), gm.foe()
    gm.do("fight.start", combatants=[vera, cultist])
    gm.do("foe.attack", attacker=cultist, target=vera)
    miss = ann.do("attack", character=vera, target=cultist, d20=2)
    returned = Person(Campaigns(database, dice), dice, ann.token)
    assert (returned.view, returned.log()) == (ann.view, ann.log())
    assert returned.do("luck.spend", character=vera, entry=miss.id, spend="reroll", d20=15).result["success"]


def test_faces_rolled_by_hand_are_the_gms_until_the_campaign_allows_them(gm, ann):
    assert "only the GM" in ann.refused("roll", expression="d6", faces={"d6": [6]})
    gm.do("house_rules.set", hand_dice=True)
    entry = ann.do("roll", expression="2d6", faces={"d6": [6], "d20": [3]}, d6=1)
    assert [(die.face, die.by_hand) for die in entry.dice] == [(6, True), (1, False)]
    assert "by hand" in entry.text


def test_the_log_is_read_in_pages_from_either_end(gm, ann):
    ids = []
    for n in range(8):
        ids.append(ann.do("roll", expression=f"1 # try {n}").id)
        gm.do("roll", expression="1", visibility="private")

    def page(**cursor):
        return [entry.id for entry in ann.log(limit=3, **cursor)]

    assert (page(), page(before=ids[5]), page(after=ids[0])) == (ids[5:], ids[2:5], ids[1:4])
    assert (page(q="TRY 6"), page(q="%")) == ([ids[6]], [])
