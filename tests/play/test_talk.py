"""What is meant for some is never said to all."""

import pytest

from tests.books.reading import all_known_to, seat_of


@pytest.mark.parametrize(
    "line", ["/w Ann {}", "/W ann, {}", '/whisper "Vera Okafor" {}', "/w vera\n{}", "/tell @Ann: {}", "/t Ann {}"]
)
def test_a_whisper_reaches_one_player_and_the_gm(gm, ann, bob, line):
    ann.character("Vera Okafor")
    bobs = all_known_to(bob)
    gm.do("say", text=line.format("Run."))
    assert (ann.log()[-1].text, all_known_to(bob)) == ("The GM whispers to Ann: Run.", bobs)


def test_players_whisper_to_the_gm_and_to_each_other(gm, ann, bob):
    ann.do("say", text="/w gm I hide it.")
    ann.do("say", text="Psst.", to=[seat_of(bob)])
    assert [len(each.log()) for each in (gm, ann, bob)] == [2, 2, 1]


SLIPS = [
    "//w Bob hi",
    "/ gm hi",
    "Well.\n/w Bob hi",
    "Well. /w Bob hi",
    "/w Ann hi\n/w Bob no",
    "/wisper Bob hi",
    "\uff0fw Bob",
]


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"text": "/w Anne Run."}, "Nobody here is called “Anne”"),
        ({"text": "/w the door is open"}, "Nobody here is called “the”"),
        ({"text": "/wAnn Run."}, "looks like a command"),
        *(({"text": text}, "looks like a command") for text in SLIPS),
        ({"text": "/r yes"}, "Nobody has lately whispered"),
        ({"text": "/r 2d6"}, "dice box"),
        *(({"text": f"/w Ann, Bob {rest}"}, "could be a hearer") for rest in ("is lying", "stole it", "LIED", "ran")),
        ({"text": "/w Vera Run."}, "more than one player"),
        ({"text": "/w Ann"}, "nothing to say"),
        ({"text": "Run.", "to": ["nobody"]}, "not at this table"),
        ({"text": "Run.", "to": []}, "Choose whom"),
    ],
)
def test_a_whisper_that_could_go_astray_is_not_sent(gm, ann, bob, params, cause):
    ann.character("Vera Okafor"), bob.character("Vera Lynch")
    assert cause in gm.refused("say", **params)


@pytest.mark.parametrize(
    "text", ["Left and/or right, 1/2 each", "\\o/", "Tea w/ milk", "3 / 4", "See http://a.example/w"]
)
def test_an_everyday_slash_is_only_talk(ann, bob, text):
    ann.do("say", text=text)
    assert bob.log()[-1].text == f"Ann says: {text}"


@pytest.mark.parametrize("names", ["Ann, Bob", "Ann,Bob", "Ann and Bob", "Ann, and Bob:", "bob, ann,"])
def test_a_whisper_can_name_several(gm, ann, bob, names):
    gm.do("say", text=f"/w {names} hi")
    assert {each.log()[-1].text for each in (ann, bob)} == {"The GM whispers to Ann and Bob: hi"}


def test_a_colon_ends_the_names(gm, ann, bob):
    gm.do("say", text="/w Ann: Bob is lying")
    assert (ann.log()[-1].text, bob.log()) == ("The GM whispers to Ann: Bob is lying", [])


def test_a_reply_goes_to_the_one_who_whispered_and_never_to_a_guess(gm, ann, bob):
    gm.do("say", text="/w Ann Do you take it?")
    bob.do("say", text="Anyone?")
    assert ann.do("say", text="/r yes").text == "Ann whispers to the GM: yes"
    assert ann.do("say", text="/reply both").text == "Ann whispers to the GM: both"
    assert len(bob.log()) == 1
    bob.do("say", text="/w Ann Psst.")
    assert gm.do("say", text="/r Good.").text == "The GM whispers to Ann: Good."
    assert "have each whispered" in ann.refused("say", text="/r no")
