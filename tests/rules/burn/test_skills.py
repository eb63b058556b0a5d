import pytest

from app.rules.burn.card_text import Attributes, read
from app.rules.burn.terms import all_five
from tests.rules.burn.cardplay import deal, design, marks, preview

SMITE = "Deal {might + 1} harm.\nMight 6+: it is knocked down."
STRONG = Attributes(base=all_five({"might": 2}), current=all_five({"might": 5, "wits": 1}))


@pytest.fixture
def tull(gm):
    return gm.character("Tull", base={"might": 5})


def test_a_skill_is_played_without_a_test(gm, tull):
    entry = gm.do("card.commit", character=tull, commit=marks(play=[deal(gm, tull, "Smite", SMITE)]))
    told = ["Tull plays Smite", "Deal 6 (Might + 1) harm.", "(Locked) Might 6+: it is knocked down."]
    assert entry.text.splitlines() == told
    assert gm.prompts == []


@pytest.mark.parametrize("mode", ["play", "burn", "discard"])
def test_a_card_is_named_once(gm, tull, mode):
    entry = gm.do("card.commit", character=tull, commit=marks(**{mode: [deal(gm, tull, "Smite", SMITE, might=1)]}))
    assert entry.text.count("Smite") == 1


def test_a_burn_committed_with_a_skill_unlocks_its_clause_whichever_is_marked_first(gm, tull):
    cards = marks(play=[deal(gm, tull, "Smite", SMITE)], burn=[deal(gm, tull, might=1)])
    foreseen = [str(passage) for passage in preview(gm, "commit", character=tull, commit=cards).played[0].passages]
    text = gm.do("card.commit", character=tull, commit=cards).text
    assert foreseen[0] == "Deal 7 (Might + 1) harm."
    assert f"{foreseen[0]}\n(Unlocked) Might 6+" in text


def test_cards_in_the_hand_are_read_against_current_attributes(gm, tull):
    deal(gm, tull, "Smite", SMITE)
    assert not gm.sees(tull).hand[-1].passages[1].unlocked
    gm.do("modifier.add", character=tull, name="Belt", modifiers={"might": 1})
    effect, clause = gm.sees(tull).hand[-1].passages
    assert (effect.spans[1].value, clause.unlocked) == (7, True)


@pytest.mark.parametrize(
    ("formula", "reading"),
    [
        ("might", "5 (Might)"),
        ("MIGHT+wits-1", "5 (Might + Wits − 1)"),
        ("2 x might", "10 (2 × Might)"),
        ("base might + 1", "3 (Base Might + 1)"),
        ("wits − 3", "0 (Wits − 3)"),
        ("wits - 3 + might", "3 (Wits − 3 + Might)"),
    ],
)
def test_a_value_reads_current_unless_it_says_base_and_stops_at_0(formula, reading):
    assert str(read(f"{{{formula}}}", STRONG)[0]) == reading


def test_a_clause_can_ask_for_base():
    assert [passage.unlocked for passage in read("Might 5+: yes\nBase Might 5+: no", STRONG)] == [True, False]


@pytest.mark.parametrize(
    "text", ["{luck}", "{}", "{might +}", "{might", "}", "{{might}}", "{w\u0131ts}", "{" + "9" * 900 + "}"]
)
def test_a_value_that_cannot_be_worked_out_is_refused_when_the_card_is_written(gm, text):
    sentence = gm.refused("card.save", fields={"name": "Odd", "skill": True, "text": text})
    assert "worked out" in sentence or "brace" in sentence


@pytest.mark.parametrize("text", ["{might}", "Might 2+: more"])
def test_only_a_skill_has_values_and_clauses(gm, text):
    assert "Only a Skill" in gm.refused("card.save", fields={"name": "Odd", "text": text})


def test_committing_nothing_is_refused(gm, tull):
    assert "at least one card" in gm.refused("card.commit", character=tull)


def test_a_clause_without_its_colon_is_pointed_out(gm):
    entry = gm.do("card.save", fields={"name": "Topple", "skill": True, "text": "Might 6+ it falls"})
    assert "“Might 6+” is read as plain words" in entry.text


@pytest.mark.parametrize(("agility", "left"), [(4, [7, 7, 8]), (1, [8, 8, 9])])
def test_flurry_shares_its_harm_among_the_targets(gm, agility, left):
    isa = gm.character("Isa", base={"agility": agility})
    foes = gm.do("foe.create", sheet={"name": "Wolf", "hp": 9}, count=3).created
    flurry = gm.do("card.deal", character=isa, content=design(gm, "Flurry")).created[0]
    gm.do("card.commit", character=isa, commit=[{"card": flurry, "mode": "play", "targets": foes}])
    assert [foe.hp for foe in gm.view.foes] == left


def test_dice_cannot_be_shared(gm, tull):
    assert "Only a number" in gm.refused("steps.run", steps=[{"do": "share_harm", "amount": "d6"}], targets=[tull])
