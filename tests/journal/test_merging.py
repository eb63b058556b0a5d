"""Two cards of one person, and two writers on one card."""

import pytest

from app.play.analysis.journal_story import what_they_said
from tests.books.reading import all_known_to, ask, seat_of
from tests.journal.retelling import story
from tests.journal.test_cards import add, names, opened
from tests.maps.mapping import new_map, pin


def test_a_merged_card_brings_its_words_its_notes_its_leads_and_all_that_it_said(party, gm, ann):
    hood, vex = add(gm, "The hooded man", text="He limps."), add(gm, "Lord Vex", text="He is rich.")
    lead = add(gm, "Find the ring", "lead", giver=hood)
    gm.do("say", character=hood, text="Tell nobody.")
    ann.do("journal.note", card=hood, text="I owe him.", private=True)
    before = party.state()
    merging = gm.do("journal.merge", card=hood, into=vex)

    assert sorted(names(ann)) == ["Find the ring", "Lord Vex"]
    page = opened(ann, hood)
    assert (page.card.id, page.card.text) == (vex, "He is rich.\n\nHe limps.")
    assert ([each.id for each in page.leads], len(page.story)) == ([lead], 1)
    assert ask(ann, "note_editor", note=page.card.notes[0].id).text == "I owe him."
    assert [each.words for each in what_they_said(ann.campaigns.log, ann.seat)[vex]] == ["Tell nobody."]
    assert story(ann).startswith("The party meets Lord Vex. ")
    assert opened(ann, add(gm, "Odo", text="He saw the hooded man.")).links == {"hooded man": vex}
    assert "merged" in gm.refused("journal.edit", card=hood, name="Nobody")
    assert "I owe him" not in all_known_to(gm) + opened(gm, vex).model_dump_json()

    gm.do("undo", entry=gm.log()[-1].id)
    gm.do("undo", entry=merging.id)
    assert party.state() == before


def test_a_chosen_emblem_outlasts_a_merge_unless_only_some_have_seen_it(gm, ann, bob):
    vex = add(gm, "Lord Vex")
    usual = opened(bob, vex).card.emblem
    gm.do("journal.merge", card=add(gm, "The biter", emblem="vampire", to=[seat_of(ann)]), into=vex)
    assert opened(bob, vex).card.emblem == usual
    gm.do("journal.merge", card=add(gm, "The man at the door", emblem="hood"), into=vex)
    assert opened(bob, vex).card.emblem == "hood"


@pytest.mark.parametrize("is_the_secret_one_kept", [True, False])
def test_a_merge_tells_nobody_what_another_was_told(gm, ann, bob, is_the_secret_one_kept):
    known = add(gm, "Odo", text="He bakes.")
    secret = add(gm, "Otto", text="He poisons.", to=[seat_of(ann)])
    ann.do("journal.note", card=secret, text="Avoid the buns.")
    card, into = (known, secret) if is_the_secret_one_kept else (secret, known)
    gm.do("journal.merge", card=card, into=into)

    assert set(opened(ann, into).card.text.split("\n\n")) == {"He bakes.", "He poisons."}
    assert (opened(bob, into).card.text, opened(bob, into).card.notes) == ("He bakes.", ())
    assert ("Otto" in all_known_to(bob)) == is_the_secret_one_kept
    gm.do("journal.remove", card=into)
    assert (names(ann), story(ann)) == ([], "")


def test_a_room_whose_card_was_merged_leads_to_the_one_that_stayed(gm, ann):
    cave = new_map(gm, shown=True)
    cellar, attic = pin(gm, cave, label="1. Cellar"), pin(gm, cave, label="2. Attic")
    inn = add(gm, "The Inn", "place")
    gm.do("map.enter", pin=cellar, name="Cellar")
    gm.do("journal.merge", card=ask(ann, "journal").here.id, into=inn)
    assert ask(ann, "journal").here.id == inn
    gm.do("map.enter", pin=attic)
    gm.do("map.enter", pin=cellar)
    assert (ask(ann, "journal").here.id, names(ann)) == (inn, ["The Inn"])
    assert "another place" in gm.refused("journal.merge", card=inn, into=inn)
    assert "another place" in gm.refused("journal.merge", card=inn, into=add(gm, "Odo"))


def test_the_second_to_save_a_card_is_shown_what_the_first_wrote_and_can_keep_both(gm, ann):
    lead = add(ann, "Find the ring", "lead", text="It is gold.")
    began = {"card": lead, "revision": ask(ann, "journal_editor", card=lead).revision}
    gm.do("journal.edit", **began, text="It is gold. Odo pays 20.")
    assert "Odo pays 20." in ann.refused("journal.edit", **began, text="It is gold. Try the well.")
    ann.do("journal.edit", **began, name="Find his ring")
    ann.do("journal.edit", **began, text="It is gold. Try the well.", keep_both=True)
    assert opened(gm, lead).card.text == "It is gold. Odo pays 20.\nTry the well."
