"""Introducing someone, and what their card gathers."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import pytest

from app.play.analysis.journal_story import open_in_journal
from app.play.live.follow import follow
from app.play.log.reader import LogQuery
from app.rules.core.errors import Missing
from app.rules.core.events import spoken
from app.rules.table.books.pictures import pictures_for
from app.rules.table.journal import cards
from tests.books.reading import all_known_to, ask, on_display, seat_of, write

FACE = "f" * 32
INN = f"""# Marta Vane (secretly a spy)

![](picture:{FACE})

> A broad woman wipes a mug. %% It is poisoned. %%

She reports to the Duke.

# 4. Cellar

> It drips.
"""


def add(person, name, kind="person", **more):
    return person.do("journal.add", kind=kind, name=name, **more).result["card"]


def opened(person, card):
    return open_in_journal(person.campaigns.log, person.seat, card)


def names(person):
    return [card.name for card in person.view.journal]


def story(person, card):
    return [spoken(each.line.parts) for each in opened(person, card).story]


def test_a_section_gives_a_name_a_face_and_only_what_is_read_aloud(gm, ann):
    marta = ask(gm, "section", page=write(gm, INN)).section
    card = gm.do("journal.add", **vars(ask(gm, "introduce", section=marta.section))).result["card"]
    assert [each.model_dump() for each in ann.view.journal] == [{"id": card, "kind": "person", "name": "Marta Vane"}]
    theirs = opened(ann, card)
    assert (theirs.card.text, theirs.card.face, theirs.gm_side) == ("A broad woman wipes a mug.", FACE, None)
    assert FACE in pictures_for(ann.seat.campaign.table, ann.seat.viewer)
    assert (ann.view.prep.on_top.id, ann.view.prep.pages) == (card, ())
    known = all_known_to(ann) + theirs.model_dump_json()
    assert not any(secret in known for secret in ("spy", "poison", "Duke", marta.section))
    assert opened(gm, card).gm_side.section.section == marta.section

    cellar = ask(gm, "introduce", section=marta.next.section)
    assert (cellar.kind, cellar.name, cellar.text, cellar.here) == ("place", "Cellar", "It drips.", True)
    assert ask(gm, "introduce", section=marta.section, words="the Duke.").name == "the Duke"


def test_a_disguised_foe_is_introduced_by_its_alias_and_can_come_on_again(gm, ann):
    vampire = gm.do("bestiary.save", sheet={"name": "Vampire"}).created[0]
    gm.do("picture.add", on=vampire, picture=FACE)
    foe = gm.do("bestiary.enter", foe=vampire, alias="The hooded man").created[0]
    card = gm.do("journal.add", **vars(ask(gm, "introduce", foe=foe))).result["card"]
    assert (names(ann), opened(ann, card).card.face) == (["The hooded man"], None)
    assert opened(gm, card).gm_side.creature.id == vampire


def test_a_card_takes_the_emblem_that_players_saw_on_the_foe(gm, ann, bob):
    vampire = gm.do("bestiary.save", sheet={"name": "Vampire"}).created[0]
    gm.do("emblem.set", on=vampire, emblem="bat")
    assert ask(gm, "introduce", foe=vampire).emblem == "bat"
    foe = gm.do("bestiary.enter", foe=vampire, alias="The stranger").created[0]
    assert ask(gm, "introduce", foe=foe).emblem is None
    gm.do("emblem.set", on=foe, emblem="owl")
    card = gm.do("journal.add", **vars(ask(gm, "introduce", foe=foe))).result["card"]
    assert opened(ann, card).card.emblem == "owl"

    known = add(gm, "Marta")
    add(gm, "Marta", text="She has wings.", emblem="bat", to=[seat_of(ann)])
    assert opened(bob, known).card.emblem != "bat"


def test_the_same_name_adds_to_the_card_and_each_player_reads_only_what_they_were_told(gm, ann, bob):
    card = add(gm, "The Hooded Man", text="He wants the bell.", to=[seat_of(ann)])
    assert names(bob) == []
    with pytest.raises(Missing):
        opened(bob, card)
    for _ in range(2):
        assert add(gm, "a hooded man", text="He limps.") == card
    assert [opened(each, card).card.text for each in (ann, bob)] == ["He limps.\n\nHe wants the bell.", "He limps."]
    (aside,) = opened(gm, card).gm_side.asides
    gm.do("page.show", page=aside.id, to=[seat_of(bob)])
    assert "wants the bell" in opened(bob, card).card.text
    gm.do("page.hide", page=card)
    assert (names(ann), ann.view.prep.pages, ann.view.prep.on_top) == ([], (), None)


@pytest.mark.parametrize("taken_back", ["undo", "page.hide", "journal.remove"])
def test_the_log_follows_a_rename_and_forgets_what_is_taken_back(gm, ann, taken_back):
    entry = gm.do("journal.add", kind="person", name="Odo", text="A ferryman.")
    card = entry.result["card"]
    gm.do("journal.edit", card=card, name="Ida %% the ghost %%")
    assert ann.entry(entry.id).text == "The GM introduces Ida"
    params = {"undo": {"entry": entry.id, "cascade": True}, "page.hide": {"page": card}}
    gm.do(taken_back, **params.get(taken_back, {"card": card}))
    assert ann.entry(entry.id).text == "The GM introduces someone"
    assert not any(word in all_known_to(ann) for word in ("Odo", "Ida", "ferryman"))


def test_a_card_gathers_where_they_were_met_and_what_was_said_and_shown(gm, ann, bob):
    inn = add(gm, "The Drowned Bell", "place", here=True)
    marta = add(gm, "Marta Vane")
    gm.do("say", character=marta, text="Find my bell.")
    gm.do("undo", entry=gm.do("say", character=marta, text="Oops.").id)
    gm.do("say", character=marta, text="Not Bob.", to=[seat_of(ann)])
    line = bob.do("say", text="Is Marta at the drowned bell? A weather vane turns.")
    letter = gm.do("page.show", page=write(gm, "Signed, M. Vane", "A letter")).result["page"]
    assert line.headline.parts[0].links == {"Marta": marta, "drowned bell": inn}
    assert story(bob, marta) == ["Marta Vane: “Find my bell.”", line.text]
    assert len(story(ann, marta)) == 3
    page = opened(bob, marta)
    assert (page.card.met.session, page.card.met.place.id, page.named_in[0].id) == (1, inn, letter)
    assert opened(bob, letter).links == {"Vane": marta}
    gm.do("journal.edit", card=marta, name="The Spy")
    assert story(bob, marta) == ["Marta Vane: “Find my bell.”"]


def test_one_whom_a_single_player_has_met_speaks_to_that_player(gm, ann, bob):
    entry = gm.do("say", character=add(gm, "Vex", to=[seat_of(ann)]), text="Tell nobody.")
    assert (ann.entry(entry.id).text, bob.entry(entry.id)) == ("Vex whispers to Ann: Tell nobody.", None)
    assert "not at this table" in ann.refused("say", character=ann.view.journal[0].id, text="I am Vex.")


def test_a_private_note_is_kept_from_the_gm_too(gm, ann, bob):
    card = add(gm, "Odo")
    mine = ann.do("journal.note", card=card, text="He lies.", private=True).created[0]
    shared = ann.do("journal.note", card=card, text="100%% honest").created[0]
    assert [len(opened(each, card).card.notes) for each in (ann, bob, gm)] == [2, 1, 1]
    assert "He lies" not in all_known_to(gm)
    assert "not at this table" in gm.refused("journal.remove_note", note=mine)
    assert "not yours" in bob.refused("journal.note", card=card, note=shared, text="Mine now")
    ann.do("journal.note", card=card, note=mine, text="He lies, often.")
    assert [note.text for note in opened(bob, card).card.notes] == ["100%% honest"]


def test_a_lead_is_open_until_anyone_ticks_it(gm, ann, bob):
    giver = add(gm, "Marta")
    job = add(gm, "Find the bell", "lead", text="200 gold", giver=giver)
    own = add(ann, "Ask about the tide", "lead")
    assert "open already" in bob.refused("journal.add", kind="lead", name="find the bell")
    assert "Only the GM" in bob.refused("journal.add", kind="person", name="Odo")
    assert "not yours" in bob.refused("journal.edit", card=own, name="Mine")
    ticked = bob.do("journal.tick", card=own)
    assert [(it.id, it.giver.name) for it in ask(ann, "journal").cards if it.kind == "lead"] == [(job, "Marta")]
    bob.do("undo", entry=ticked.id)
    assert ask(ann, "journal").open_leads == 2
    ann.do("journal.remove", card=own)
    assert names(bob) == ["Find the bell", "Marta"]


def test_a_factions_clock_is_secret_until_it_is_shown(gm, ann):
    cult = add(gm, "The Tide Cult", "faction")
    clock = gm.do("journal.clock", card=cult, name="The ritual").created[0]
    gm.do("counter.adjust", counter=clock, by=2)
    assert (opened(ann, cult).clock, "ritual" in all_known_to(ann)) == (None, False)
    gm.do("counter.edit", counter=clock, hidden=False)
    assert opened(ann, cult).clock.value == 2


def test_named_rooms_get_cards_and_bare_numbers_count_as_their_map(gm, ann, monkeypatch):
    gm.do("picture.add", on=write(gm, "Plans"), picture=FACE)
    map_id = gm.do("map.add", picture=FACE, name="The mimic's lair").result["map"]
    pins = [gm.do("map.pin", map=map_id, x=0.1 * n, y=0.5, label=f"{n}. Trap").result["pin"] for n in range(1, 5)]

    def enter(pin, **more):
        entry = gm.do("map.enter", map=map_id, pin=pin, **more)
        here = ask(ann, "journal").here
        return entry, here and here.name

    gm.do("map.show", map=map_id, name="The Salt House")
    assert [enter(pin)[1] for pin in pins[:2]] == ["The Salt House"] * 2
    entry, here = enter(pins[2], name="Kitchen")
    assert (here, names(ann), ann.view.prep.on_top) == ("Kitchen", ["Kitchen", "The Salt House"], None)
    gm.do("undo", entry=entry.id)
    assert (ask(ann, "journal").here.name, names(ann)) == ("The Salt House", ["The Salt House"])

    monkeypatch.setattr(cards, "MOST_CARDS", 1)
    assert enter(pins[3], name="Attic")[1] is None
    assert "at most 1 cards" in gm.refused("journal.add", kind="person", name="Odo")


def test_a_note_on_a_secret_card_stays_secret_when_others_get_the_card(gm, ann, bob):
    hood = add(gm, "The hooded man", to=[seat_of(bob)])
    (note,) = bob.do("journal.note", card=hood, text="He bribed me.").created
    add(gm, "The hooded man")
    bob.do("journal.note", card=hood, note=note, text="He bribed me well.")
    bob.do("journal.note", card=hood, text="I never saw him before.")
    assert [len(opened(each, hood).card.notes) for each in (gm, bob, ann)] == [2, 2, 1]
    assert "bribed" not in all_known_to(ann)
    assert sum("writes a note" in entry.text for entry in ann.log()) == 1
    assert ask(bob, "note_editor", note=note).text == "He bribed me well."
    with pytest.raises(Missing):
        ask(ann, "note_editor", note=note)


def test_what_one_player_is_told_does_not_reach_a_card_on_the_display(gm, bob):
    hood = add(gm, "The hooded man", text="He is tall.", to=[seat_of(bob)])
    gm.do("page.show", page=hood, to=["display"])
    add(gm, "The hooded man", text="He is your father.", to=[seat_of(bob)])
    assert gm.campaigns.onlooker(gm.seat.campaign.display).view().prep.on_top.text == "He is tall."
    assert "your father" in opened(bob, hood).card.text


def test_someone_whom_everyone_meets_takes_a_handouts_place_on_the_display(gm, bob):
    gm.do("page.show", page=write(gm, "Wet cobbles."))
    add(gm, "The hooded man", to=[seat_of(bob)])
    assert "Wet cobbles." in on_display(gm).prep.on_top.text
    meeting = gm.do("journal.add", kind="person", name="Marta Vane")
    assert on_display(gm).prep.on_top is None
    gm.do("undo", entry=meeting.id)
    assert "Wet cobbles." in on_display(gm).prep.on_top.text


def test_the_display_draws_only_someone_whom_everyone_has_met(gm, bob, visit):
    def on_the_display():
        return visit(gm, f"../../display/{gm.seat.campaign.display}/").raise_for_status().text

    add(gm, "Marta Vane", text="She wipes a mug.")
    add(gm, "Marta Vane", text="She winks.", to=[seat_of(bob)])
    add(gm, "The hooded man", to=[seat_of(bob)])
    assert [words in on_the_display() for words in ("wipes a mug", "winks", "hooded")] == [True, False, False]


def test_a_card_cannot_take_the_name_of_another(gm):
    add(gm, "Lord Vex")
    hood = add(gm, "The hooded man")
    assert "has a card already" in gm.refused("journal.edit", card=hood, name="lord vex")
    gm.do("journal.edit", card=hood, name="A Hooded Man")


def test_the_log_is_searched_by_the_names_that_its_reader_knows(gm, ann, bob):
    def lines(person, q):
        return [entry.text for entry in person.campaigns.log.page(person.seat, LogQuery(q=q))]

    marta = add(gm, "Marta Vane")
    ann.do("say", text="Hello, Marta.")
    assert lines(ann, "marta") == ["The GM introduces Marta Vane", "Ann says: Hello, Marta."]
    assert lines(ann, "introduces vane") == ["The GM introduces Marta Vane"]
    gm.do("page.hide", page=marta)
    add(gm, "Marta Vane", to=[seat_of(bob)])
    assert lines(ann, "vane") == []


def redrawn_after(person, seq):
    """The earlier entries that a stream sends again, to a page that has the log as far as `seq`."""

    async def first_update():
        async with aclosing(follow(person.campaigns, person.seat, seq)) as updates:
            return await anext(updates)

    with ThreadPoolExecutor() as apart:  # Playwright may have a loop running in this thread
        return {entry.id for entry in apart.submit(asyncio.run, first_update()).result().restated}


def test_a_page_that_was_away_relinks_even_lines_too_old_to_be_in_memory(gm, ann, bob):
    talk = gm.do("say", text="Have you met the stranger?")
    introduction = gm.do("journal.add", kind="person", name="Lord Vex", to=[seat_of(ann)])
    while any(entry.action == "journal.add" for entry in gm.seat.campaign.recent):
        gm.do("entry.star", entry=talk.id)
        gm.do("entry.unstar", entry=talk.id)
    seq = gm.seat.campaign.seq
    gm.do("journal.edit", card=introduction.result["card"], name="the stranger")
    assert (redrawn_after(ann, seq), redrawn_after(bob, seq)) == ({talk.id, introduction.id}, set())
