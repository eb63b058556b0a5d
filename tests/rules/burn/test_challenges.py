import pytest

from app.rules.core.errors import Missing
from tests.rules.burn.cardplay import challenge, deal, everything_sent_to, hand, marks, preview


def test_burning_agility_2_takes_4_to_a_hard_6_and_the_rest_of_the_strip_applies(gm, ann, isa):
    sprint = deal(gm, isa, agility=2, might=-1)
    challenge(gm, isa, "agility", 6)
    entry = ann.answer("challenge", commit=marks(burn=[sprint]))
    assert (entry.result["success"], entry.result["value"], ann.sees(isa).current["might"]) == (True, 6, 1)
    assert entry.text.splitlines() == [
        "Isa meets an Agility Challenge (Success)",
        "4 Base + 2 Sprint = 6 Agility",
        "Target 6 (Hard): exactly enough",
        "Burns Sprint: Might −1, Agility +2",
        "Now Might 1 · Agility 6 · Wits 1 · Presence 0 · Essence 0",
    ]
    assert ([card.id for card in ann.sees(isa).discards], ann.prompts) == ([sprint], [])


def test_modifiers_are_summed_before_the_floor(gm, ann, isa):
    ann.do("card.commit", character=isa, commit=marks(burn=[deal(gm, isa, wits=-2)]))
    assert ann.sees(isa).current["wits"] == 0
    ann.do("card.commit", character=isa, commit=marks(burn=[deal(gm, isa, wits=2)]))
    assert ann.sees(isa).current["wits"] == 1


def test_a_card_must_be_committed_even_when_the_attribute_is_enough(gm):
    isa = gm.character(base={"agility": 5})
    prompt = challenge(gm, isa, "agility", 4)
    assert "Commit at least one card" in gm.refused("prompt.answer", prompt=prompt, commit=[])
    assert "Commit at least one card" in gm.refused("prompt.answer", prompt=prompt, commit=marks(keep=hand(gm, isa)))


@pytest.mark.parametrize("mode", ["play", "discard"])
def test_a_played_or_discarded_card_commits_without_its_strip(gm, ann, isa, mode):
    card = deal(gm, isa, text="Leap {agility} yards.", agility=-3)
    challenge(gm, isa, target=2)
    entry = ann.answer("challenge", commit=marks(**{mode: [card]}))
    assert (entry.result["value"], entry.result["margin"]) == (4, 2)
    assert ("Leap 4 (Agility) yards." in entry.text) is (mode == "play")


def test_by_house_rule_a_discard_does_not_commit(new_party):
    gm = new_party(discard_commits="no").gm
    isa = gm.character(base={"agility": 5})
    prompt, (first, second, *_) = challenge(gm, isa), hand(gm, isa)
    assert "does not count" in gm.refused("prompt.answer", prompt=prompt, commit=marks(discard=[first]))
    assert gm.answer("challenge", commit=marks(discard=[first], play=[second])).result["success"]


@pytest.mark.parametrize(
    ("target", "adjust", "reading", "success"),
    [
        (2, 0, "2 (Easy): 2 to spare", True),
        (4, 1, "5 (Normal +1): 1 short", False),
        (5, -1, "4 (5 −1): exactly enough", True),
        (8, 0, "8 (Very Hard): 4 short", False),
        (10, 0, "10 (Legendary): 6 short", False),
        (0, -1, "0 (0 −1): 4 to spare", True),
    ],
)
def test_the_adjustment_moves_the_target_and_the_log_shows_the_margin(gm, ann, isa, target, adjust, reading, success):
    challenge(gm, isa, target=target, adjust=adjust)
    entry = ann.answer("challenge", commit=marks(discard=hand(ann, isa)[:1]))
    assert (entry.result["success"], entry.result["value"]) == (success, 4)
    assert f"Target {reading}" in entry.text


def test_the_adjustment_is_at_most_1_either_way(gm, isa):
    assert "at most 1" in gm.refused("challenge.set", character=isa, attribute="wits", target=4, adjust=2)
    assert "at least -1" in gm.refused("challenge.set", character=isa, attribute="wits", target=4, adjust=-2)


def test_an_action_without_risk_needs_no_card(gm, ann, isa):
    challenge(gm, isa, no_risk=True)
    assert ann.answer("challenge").result["success"]
    assert ann.sees(isa).hand_size == 5


def test_an_answer_cannot_change_the_terms(gm, ann, isa):
    prompt = challenge(gm, isa, target=6)
    assert "Commit" in ann.refused("prompt.answer", prompt=prompt, no_risk=True)
    assert not ann.answer("challenge", target=0, adjust=-1, commit=marks(discard=hand(ann, isa))).result["success"]


def test_with_an_empty_hand_one_can_only_concede_unless_the_gm_waives_the_card(gm, ann, isa):
    ann.do("card.commit", character=isa, commit=marks(discard=hand(ann, isa)))
    prompt = challenge(gm, isa)
    assert "only concede" in ann.refused("prompt.answer", prompt=prompt)
    assert ann.refused("challenge.waive", prompt=prompt) == "Only the GM can do that."
    gm.do("challenge.waive", prompt=prompt)
    assert ann.answer("challenge").result["success"]
    assert "no longer open" in gm.refused("challenge.waive", prompt=prompt)


@pytest.mark.parametrize("hide_target", [False, True])
def test_the_gm_moves_the_target_of_an_open_challenge(gm, ann, isa, hide_target):
    prompt = challenge(gm, isa, target=5, adjust=1, no_risk=True, hide_target=hide_target)
    heard = ann.log()
    assert gm.do("challenge.move", prompt=prompt, by=-9).text == "Isa’s target: 6 → 0"
    assert gm.refused("challenge.move", prompt=prompt, by=-1) == "The target is 0 already."
    assert (ann.log() == heard, ann.view.prompts[0].details["target"]) == (hide_target, None if hide_target else 0)
    assert ann.answer("challenge").result["success"]


def test_a_player_is_asked_before_ending_a_burn_or_drawing_during_a_challenge(gm, ann, isa):
    assert set(ann.sees(isa).costs) == {"burn.clear"}
    challenge(gm, isa)
    assert (set(ann.sees(isa).costs), gm.sees(isa).costs) == ({"burn.clear", "card.draw"}, {})


def test_conceding_fails_and_costs_no_card(gm, ann, isa):
    challenge(gm, isa, target=2)
    entry = ann.answer("challenge", concede=True, commit=marks(burn=hand(ann, isa)))
    assert (entry.result["success"], ann.sees(isa).hand_size, ann.prompts) == (False, 5, [])


def test_one_challenge_can_be_set_for_several(gm, ann, bob, isa):
    entry = gm.do("challenge.set", characters=[isa, bob.character("Tull")], attribute="Might", about="Hold the gate")
    assert entry.text.startswith("Isa and Tull face a Might Challenge: Hold the gate")
    assert (ann.prompts, bob.prompts) == (["challenge"], ["challenge"])
    assert gm.refused("challenge.set", attribute="might") == "Choose who faces the Challenge."


def test_a_player_can_start_a_challenge_that_was_called_aloud_but_cannot_waive_its_card(ann, bob, isa):
    terms = {"character": isa, "attribute": "agility", "target": 4, "adjust": -1}
    assert "not yours" in bob.refused("challenge.start", **terms)
    ann.do("challenge.start", **terms)
    assert ann.view.prompts[0].details["target"] == 3
    assert "not something that can be set" in ann.refused("challenge.start", **terms, no_risk=True)


def test_a_card_is_committed_once_and_only_from_ones_own_hand(gm, ann, bob, isa):
    prompt, card = challenge(gm, isa), hand(ann, isa)[0]
    assert "only once" in ann.refused("prompt.answer", prompt=prompt, commit=marks(burn=[card], play=[card]))
    for elsewhere in (ann.sees(isa).deck[0].id, hand(bob, bob.character("Tull"))[0], "nonsense"):
        assert "not in Isa’s hand" in ann.refused("prompt.answer", prompt=prompt, commit=marks(burn=[elsewhere]))


def test_a_hidden_target_reaches_only_the_gm(gm, ann, isa):
    prompt, cards = challenge(gm, isa, target=7777, hide_target=True), marks(burn=[deal(gm, isa, agility=2)])
    outlook = preview(ann, "commit", prompt=prompt, commit=cards)
    assert (outlook.after["agility"], outlook.aim) == (6, None)
    assert preview(ann, "ways", prompt=prompt).model_fields_set == {"prompt", "before"}
    assert preview(gm, "commit", prompt=prompt).aim.target == 7777
    while_open = everything_sent_to(ann)
    entry = ann.answer("challenge", commit=cards)
    assert "Target" not in while_open + everything_sent_to(ann)
    assert (ann.log()[-1].result.keys(), '"target":7777' in while_open) == ({"success", "value", "current"}, False)
    assert "7771 short" in gm.entry(entry.id).text
    assert not entry.can_undo, "or a player could feel for the target"


def test_only_its_player_and_the_gm_can_preview_a_hand(gm, bob, isa):
    prompt, tull = challenge(gm, isa), bob.character("Tull")
    for params in ({"prompt": prompt}, {"character": isa}, {"prompt": prompt, "character": tull}, {}):
        with pytest.raises(Missing):
            preview(bob, "commit", **params)
    with pytest.raises(Missing):
        preview(bob, "ways", prompt=prompt)


def test_the_cheapest_ways_use_the_fewest_cards_then_the_lightest_penalties(gm):
    isa = gm.character(base={"agility": 2}, hand=[])
    deal(gm, isa, "Reckless", agility=2, wits=-3)
    deal(gm, isa, "Neat", agility=2, wits=-1)
    deal(gm, isa, "Step", agility=1)
    deal(gm, isa, "Skip", agility=1)
    ways = preview(gm, "ways", prompt=challenge(gm, isa, target=4)).ways
    assert [way.cards for way in ways] == [("Neat",), ("Reckless",)]
    assert preview(gm, "ways", prompt=challenge(gm, isa, target=9)).ways == ()
    assert preview(gm, "ways", prompt=challenge(gm, isa, target=2)).already_met


def test_the_cheapest_ways_make_up_what_lies_below_the_floor(gm):
    isa = gm.character(hand=[{"name": name, "burn": {"wits": 2}} for name in ("One", "Two")])
    gm.do("modifier.add", character=isa, name="Dazed", modifiers={"wits": -2})
    ways = preview(gm, "ways", prompt=challenge(gm, isa, "wits", 2)).ways
    assert [way.cards for way in ways] == [("One", "Two")]


def test_undoing_an_answer_brings_back_the_cards_and_the_prompt(party, gm, ann, isa):
    challenge(gm, isa)
    before = party.state()
    gm.do("undo", entry=ann.answer("challenge", commit=marks(burn=hand(ann, isa))).id)
    assert party.state() == before


@pytest.mark.parametrize(("verb", "untargeted"), [("harm", ("Spark",)), ("roll", ())])
def test_only_a_card_that_wants_a_target_is_said_to_lack_one(gm, ann, isa, verb, untargeted):
    fields = {"name": "Spark", "skill": True, "use": {"steps": [{"do": verb, "amount": "2"}]}}
    design = gm.do("card.save", fields=fields).created[0]
    card = gm.do("card.deal", character=isa, content=design).created[0]
    assert preview(ann, "commit", character=isa, commit=[{"card": card, "mode": "play"}]).untargeted == untargeted
