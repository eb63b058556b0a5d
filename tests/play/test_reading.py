import pytest

from app.play.log.subjects import named_in
from app.rules.core.errors import Missing


def ids(entries):
    return [entry.id for entry in entries]


def headings(person):
    return [(e.heading.title, "below" if e.heading.below else "above") for e in person.log() if e.heading]


def test_sessions_scenes_and_rounds_get_headings(gm, ann):
    gm.do("scene.end")
    gm.do("fight.start", combatants=[ann.character(), gm.foe()])
    gm.do("fight.next")
    gm.do("fight.next")
    gm.do("session.end")
    gm.do("session.start")
    assert headings(ann) == [("Scene 2", "above"), ("Round 1", "below"), ("Round 2", "above"), ("Session 2", "above")]


def test_an_undone_start_loses_its_heading_and_its_entries_fall_back_to_the_session_before(gm, ann):
    start = gm.do("session.start")
    said = ann.do("say", text="Too soon")
    assert ids(ann.log(session=2)) == [start.id, said.id]
    gm.do("undo", entry=start.id)
    assert headings(ann) == []
    assert said.id in ids(ann.log(session=1))
    with pytest.raises(Missing, match="no such session"):
        ann.log(session=2)


def test_each_kind_finds_its_own_entries(gm, ann):
    made = ann.do("character.create", sheet={"name": "Vera"})
    rolled = ann.do("roll", expression="d6")
    said = ann.do("say", text="Who goes there?", character=made.created[0])
    fight = gm.do("fight.start", combatants=made.created)
    ended = gm.do("fight.end")
    gm.do("say", text="Phew")
    assert said.text == "Vera: “Who goes there?”"
    assert ids(ann.log(kind="roll")) == [rolled.id, fight.id]
    assert ids(ann.log(kind="talk", q="WHO")) == [said.id]
    assert ids(ann.log(kind="fight")) == [fight.id, ended.id]
    assert ids(ann.log(kind="moment")) == [fight.id]
    assert ids(ann.log(kind="other")) == [made.id, ended.id]


def test_a_history_follows_a_character_through_a_new_name_and_leaves_out_a_namesake(gm, ann, bob):
    vera, namesake = ann.character("Vera"), bob.character("Vera")
    hurt = gm.do("harm", target=vera, amount=1)
    gm.do("harm", target=namesake, amount=1)
    renamed = ann.do("character.edit", character=vera, sheet={"name": "Vee"})
    tested = ann.do("test", character=vera, ability="str")
    joined, *rest = bob.log(character=vera)
    assert (joined.action, ids(rest)) == ("character.create", [hurt.id, renamed.id, tested.id])


def test_a_name_counts_only_as_whole_words_and_the_longest_wins():
    assert named_in("Big Tom’s Alarm (Dr. X+)", ["Tom", "Big Tom", "Al", "Dr. X+"]) == {"Big Tom", "Dr. X+"}


def test_a_filter_pages_both_ways_without_gaps(ann):
    said = []
    for n in range(7):
        said.append(ann.do("say", text=f"100% sure, {n}").id)
        ann.do("roll", expression="100")
    assert ids(ann.log(q="100%", limit=3)) == said[4:]
    assert ids(ann.log(q="100%", limit=3, before=said[4])) == said[1:4]
    assert ids(ann.log(q="100%", limit=3, after=said[1])) == said[2:5]


def test_search_finds_a_secret_line_only_for_those_who_may_read_it(gm, ann, bob):
    vera, cultist = ann.character(), gm.foe(hp=77)
    hit = ann.do("attack", character=vera, target=cultist, d20=15, d2=2)
    whisper = ann.do("say", text="I pocket the key", visibility="private")
    assert [ids(person.log(q="77 →")) for person in (gm, ann)] == [[hit.id], []]
    assert [ids(person.log(q="pocket")) for person in (gm, ann, bob)] == [[whisper.id], [whisper.id], []]
    assert ids(gm.log(q="hits")) == [hit.id]


def test_no_filter_tells_how_a_blind_roll_went_or_what_a_hidden_foe_did(gm, ann):
    vera, lurker = ann.character(), gm.foe("Lurker", hidden=True)
    blind = ann.do("test", character=vera, ability="str", visibility="blind", d20=20)
    gm.do("foe.attack", attacker=lurker, target=vera)
    assert ids(ann.log(kind="roll", character=vera)) == ids(gm.log(kind="moment")) == [blind.id]
    assert ann.log(kind="moment") == ann.log(q="Lurker") == ann.log(character=lurker) == []
