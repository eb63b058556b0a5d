"""The open section: its buttons, its outline, and editing it."""

import pytest

from app.rules.table.books.treasure import Taken
from app.web.templating.prose import markdown
from tests.books.reading import ask, bring, buttons, buttons_of, edit, room, sections, text_of, write
from tests.journal.retelling import results

pytestmark = pytest.mark.parametrize("rules", ["stress"])


@pytest.fixture
def prep(gm):
    for name in ("Brine Imp", "Guard", "Ogre", "Rat, Giant", "Dire Wolf"):
        gm.do("bestiary.save", sheet={"name": name})
    gm.do("table.save", fields={"name": "Weather", "text": "Rain\nFog"})


@pytest.mark.parametrize(
    ("text", "label", "summary"),
    [
        ("2d4 **Brine Imps** sleep here.", "2d4 Brine Imps", "Bring on 2d4 Brine Imp"),
        ("Three dire wolves howl.", "Three dire wolves", "Bring on 3 Dire Wolf"),
        ("A nest of d6 giant rats.", "d6 giant rats", "Bring on d6 Rat, Giant"),
        ("Then the Ogre wakes.", "Ogre", "Bring on Ogre"),
        ("Here are 2 [[Guard|sentries]].", "2 sentries", "Bring on 2 Guard"),
        ("Make a *WIL* save.", "WIL save", "CTRL save"),
        ("Save vs STR or be stunned.", "Save vs STR", "STR save; if they fail, Stunned"),
        ("In the crock: 1,200 gp.", "1,200 gp", "1200 money to the stash"),
        ("It holds 2d6×10 coins.", "2d6×10 coins", "2d6*10 money to the stash"),
        ("A crowbar lies here.", "crowbar", "Crowbar to the stash"),
        ("Loot: a jade comb (40gp).", "a jade comb (40gp)", "Jade comb (40gp) to the stash"),
        ("Roll on the weather table.", "weather", "Roll on Weather"),
    ],
)
def test_an_unmarked_phrase_is_a_button(gm, prep, text, label, summary):
    assert [(each.label, each.summary) for each in buttons(gm, text)] == [(label, summary)]


@pytest.mark.parametrize(
    "text",
    [
        "Guard the door. They guard it well, behind a guard rail.",
        "Three guard posts stand by the Ogre Den.",
        "In room 3 guards are never seen.",
        "The weather turns. They will save the day.",
        "A ring worth 50gp. Beds cost 2 gp, or 5 gp a week. There are 3 gold rings.",
        "A flashlight beam sweeps the wall.",
        "See [room d6](https://example.org/d6), map-d4 or D&D4.",
        "```\nDEX save\n```",
    ],
)
def test_words_that_only_look_like_one_are_not(gm, prep, text):
    assert buttons(gm, text) == []


def test_a_foe_that_has_a_button_is_only_spoken_of_further_down_but_for_a_count_or_a_row(gm, prep):
    rows = "| d2 | Encounter |\n|-|-|\n| 1 | Ogre |\n| 2 | Bats |"
    found = buttons(gm, f"Two Ogres doze.\n\n- An Ogre can smell fear.\n- At dusk, 3 Ogres return.\n\n{rows}")
    assert [each.label for each in found if each.foe] == ["Two Ogres", "3 Ogres", "Ogre"]


def test_a_button_is_logged_and_undone_like_any_action(party, gm, ann, prep):
    vera = ann.character(hp=6)
    before = party.state()
    save, _, imps = buttons(gm, "DEX save or d4 damage. 2d4 Brine Imps.")
    gm.do("steps.run", **save.params, targets=[vera])
    ann.answer("save", d20=20, d4=3)
    gm.do("steps.run", **imps.params, d4=[1, 2])
    assert (ann.sees(vera).hp, len(ann.view.foes)) == (3, 3)
    for entry in reversed(gm.log()[-4:]):
        gm.do("undo", entry=entry.id)
    assert party.state() == before


def treasure_in(gm, section):
    return [each for each in buttons_of(ask(gm, "section", section=section.section).section) if each.treasure]


def test_treasure_is_marked_as_taken_where_it_lay_and_each_piece_is_undone_alone(party, gm):
    page = write(gm, "# Cell\n\nA crowbar lies here. In a boot: 5 gp. In a hat: 5 gp.\n\n# Cell\n\nIn a sock: 5 gp.")
    cell, other = sections(gm)
    crowbar, _, in_the_hat = (each.treasure.model_dump() for each in treasure_in(gm, cell))
    first = gm.do("treasure.take", **crowbar)
    gm.do("treasure.take", **in_the_hat)
    edit(gm, cell, "# Cell\n\n", "# Damp cell\n\nIt drips.\n\n")
    assert [each.is_taken for each in treasure_in(gm, cell)] == [True, False, True]
    assert [each.is_taken for each in treasure_in(gm, other)] == [False]

    assert gm.refused("treasure.take", **in_the_hat) == "That has been taken already."
    gm.do("treasure.take", **in_the_hat, again=True)
    gm.do("undo", entry=first.id)
    assert [each.is_taken for each in treasure_in(gm, cell)] == [False, False, True]
    assert (gm.view.stash.money, gm.view.stash.items) == (10, ())

    removal = gm.do("page.remove", page=page)
    assert not gm.seat.campaign.table.all(Taken)
    gm.do("undo", entry=removal.id)
    assert [each.is_taken for each in treasure_in(gm, cell)] == [False, False, True]


def test_a_foe_that_the_text_names_can_come_on_unseen_or_under_another_name(gm, ann, prep):
    (imps,) = buttons(gm, "d4 Brine Imps sleep here.")
    heard = ann.log()
    gm.do("bestiary.enter", **imps.foe.model_dump(), hidden=True, d4=3)
    assert (len(gm.view.foes), ann.view.foes, ann.log()) == (3, (), heard)

    ogre = next(each.id for each in gm.view.prep.bestiary if each.name == "Ogre")
    for _ in range(2):
        gm.do("bestiary.enter", foe=ogre, alias="Old woman")
    assert [foe.name for foe in ann.view.foes] == ["Old woman", "Old woman 2"]
    assert not any("Ogre" in entry.text for entry in ann.log())
    assert "30" in gm.refused("bestiary.enter", foe=ogre, amount="31")


HOUSE = (
    "# House\n\nOld.\n\n## 1. Hall\n\nTo the [[Kitchen]] or [out](#garden).\n\n"
    "### Clock\n\nSlow.\n\n## 2. Kitchen\n\nA café kettle."
)


def test_one_section_is_sent_and_links_and_search_land_on_a_heading(gm):
    house, garden = write(gm, HOUSE), write(gm, "Weeds.", "Garden")
    hall = room(gm, "1. Hall")
    assert hall.next.title == "2. Kitchen"
    assert "Slow" in hall.model_dump_json()
    assert "kettle" not in hall.model_dump_json()
    kitchen, out = (each.leads_to for each in buttons_of(hall))
    assert (kitchen, out.page) == (hall.next, garden)
    assert [found.place for found in results(gm, "KETTLE cafe")] == [kitchen]
    assert [entry.depth for entry in ask(gm, "outline", page=house).pages[0].entries] == [1, 2, 3, 2]


def test_a_section_is_rewritten_alone_and_never_over_a_newer_one(gm):
    write(gm, HOUSE)
    draft = ask(gm, "rewrite", section=room(gm, "1. Hall").section)
    gm.do("page.rewrite", section=draft.section, text="## 1. Hall\n\nBurnt.", revision=draft.revision)
    assert gm.view.prep.pages[0].text == "# House\n\nOld.\n\n## 1. Hall\n\nBurnt.\n\n## 2. Kitchen\n\nA café kettle."
    assert "Burnt" in gm.refused("page.rewrite", section=draft.section, text="Mine", revision=draft.revision)


def test_a_draft_is_saved_into_its_own_room_whatever_has_changed_above_it(gm):
    write(gm, HOUSE)
    draft = ask(gm, "rewrite", section=room(gm, "2. Kitchen").section)
    edit(gm, room(gm, "1. Hall"), "Slow.", "Slow.\n\nVery.\n\n## 1a. Porch\n\nWet boots.")
    gm.do("page.rewrite", section=draft.section, text=f"{draft.text} It sings.", revision=draft.revision)
    assert [each.title for each in sections(gm)] == ["House", "1. Hall", "1a. Porch", "2. Kitchen"]
    assert text_of(gm, room(gm, "2. Kitchen")).endswith("kettle. It sings.")


@pytest.mark.parametrize("left_open", ["%% who", "<!-- who", "```\nwho"])
def test_a_section_cannot_leave_open_what_would_swallow_the_next(gm, left_open):
    write(gm, HOUSE)
    assert "never closed" in gm.refused("page.rewrite", section=room(gm, "1. Hall").section, text=left_open)


SKY = "# Roof\n\n| d2 | Sky |\n|-|-|\n| 1 | Grey |\n| 2 | Red |"


def test_a_table_that_is_typed_into_a_room_can_be_rolled_and_follows_an_edit(gm):
    write(gm, "# Roof\n\nSlates.")
    edit(gm, room(gm, "Roof"), "# Roof\n\nSlates.", SKY)
    (table,) = room(gm, "Roof").blocks[1].tables
    gm.do("page.rewrite", section=room(gm, "Roof").section, text=SKY.replace("d2", "d3") + "\n| 3 | Green |")
    assert [(each.id, each.dice) for each in room(gm, "Roof").blocks[1].tables] == [(table.id, "d3")]
    gm.do("table.roll", table=table.id, d3=3)
    assert ask(gm, "section").rolled.result.text == "Green"
    gm.do("clock.advance", minutes=10)
    assert ask(gm, "section").rolled is None


def test_a_table_that_is_edited_in_the_library_keeps_its_roll_button(gm):
    write(gm, SKY)
    (table,) = room(gm, "Roof").blocks[1].tables
    gm.do("content.edit", content=table.id, fields={"name": "Heavens", "text": "Hail\nSleet\nSun", "dice": None})
    assert [(each.id, each.dice) for each in room(gm, "Roof").blocks[1].tables] == [(table.id, "d3")]


def test_a_page_draws_no_markup_and_no_picture_but_its_own(rules):
    own, other = "a" * 32, "b" * 32
    drawn = markdown(f'![x"><i>](picture:{own}) ![](picture:{other}) [in](/c/1/export) <b>', (own,))
    assert drawn.count("<img") == 1
    assert not any(unsafe in drawn for unsafe in ("<i>", "<b>", "href", f"pictures/{other}"))


@pytest.mark.parametrize("text", ["Patricia: d8 crowbar, rusty.", "Doomsday Crowbar: it hums.", "So the Ogres agree."])
def test_a_name_that_is_only_mentioned_is_no_button(gm, prep, text):
    assert [step.do for each in buttons(gm, text) for step in each.steps if step.do != "roll"] == []


def test_a_name_stops_being_a_button_while_its_owner_is_in_the_scene(gm, prep):
    gm.foe("Ogre")
    assert [each.label for each in buttons(gm, "The Ogre calls 2 Ogres.")] == ["2 Ogres"]


def test_two_like_dice_are_a_pool_in_this_game(gm):
    assert [each.summary for each in buttons(gm, "A sword (d8+d8).")] == ["Roll 2d8kh1"]


def test_a_secret_is_drawn_without_its_marks(gm):
    blocks = ask(gm, "section", page=write(gm, "%% She did it. %%\n\n> [!gm] So did he.")).section.blocks
    assert [(each.kind, markdown(each.passage.text).striptags()) for each in blocks] == [
        ("secret", "She did it."),
        ("secret", "So did he."),
    ]


def test_tasks_are_boxes_and_front_matter_is_not_for_reading_aloud(gm):
    write(gm, "---\ntags: [mill]\n---\n# Jobs\n\n- [ ] Oil it\n- [x] Sweep")
    (jobs,) = sections(gm)
    assert [block.kind for block in jobs.blocks] == ["secret", "heading", "bullet_list"]
    assert markdown(jobs.blocks[2].passage.text).striptags() == "☐ Oil it ☑ Sweep"


@pytest.mark.parametrize("depth", [6, 25, 200])
def test_nothing_is_dropped_for_its_depth(gm, depth):
    steps = "".join(f"{'  ' * level}- step{level}x\n" for level in range(depth))
    write(gm, f"{SKY}\n\n{steps}\nThe end.")
    roof = room(gm, "Roof")
    drawn = "".join(markdown(block.passage.text) for block in roof.blocks)
    assert all(words in drawn for words in (f"step{depth - 1}x", "The end.", "Grey"))
    assert roof.blocks[1].tables


def test_a_tables_result_goes_once_the_gm_is_done_with_it(gm, prep):
    gm.do("table.roll", table=next(each.id for each in gm.view.prep.tables if each.name == "Weather"))
    rolled = ask(gm, "section").rolled
    assert (rolled.brings_foes, ask(gm, "section", done_with=rolled.nth).rolled) == (False, None)


@pytest.mark.parametrize("moving_on", ["scene.end", "fight.start"])
def test_a_handout_lies_on_top_until_the_table_moves_on(gm, ann, moving_on):
    foe = gm.foe()
    gm.do("page.show", page=write(gm, "A letter."), to=[ann.seat.viewer.seat])
    assert ann.view.prep.on_top.is_private
    gm.do(moving_on, **{"combatants": [foe]} if moving_on == "fight.start" else {})
    assert (ann.view.prep.on_top, len(ann.view.prep.handouts)) == (None, 1)


def test_rolled_treasure_is_marked_until_the_next_roll_whichever_page_is_open(gm):
    mill, barn = write(gm, "Damp."), write(gm, "Dry.", "Barn")
    (pockets,) = gm.do("table.save", fields={"name": "Pockets", "text": "5 gp\nLint"}).created

    def coins(page):
        return ask(gm, "section", page=page).rolled.result.buttons[0][0]

    gm.do("table.roll", table=pockets, d2=1)
    gm.do("treasure.take", **coins(mill).treasure.model_dump())
    assert [coins(page).is_taken for page in (mill, barn)] == [True, True]
    gm.do("table.roll", table=pockets, d2=1)
    assert not coins(mill).is_taken


def test_the_bestiary_follows_a_stat_line_and_keeps_its_own_changes(party, gm):
    write(gm, "# Wasps\n\n6 HP, 10 STR, 12 DEX, 3 WIL")
    nest = room(gm, "Wasps")
    wasps = buttons_of(nest)[0].foe.foe
    gm.do("content.edit", content=wasps, sheet={"armor": 2})
    before = party.state()
    entry = gm.do("page.rewrite", section=nest.section, text="# Hornets\n\n9 HP, 10 STR, 12 DEX, 3 WIL, sting (d6)")
    sheet = ask(gm, "entrance", foe=wasps).sheet
    assert (sheet.name, sheet.hp, sheet.armor, [attack.dice for attack in sheet.attacks]) == ("Hornets", 9, 2, ["d6"])
    assert buttons_of(room(gm, "Hornets"))[0].foe.foe == wasps
    gm.do("undo", entry=entry.id)
    assert party.state() == before


def test_the_way_to_another_page_has_its_title(gm):
    write(gm, "# Notes\n\nDamp.", "Barn")
    mill = write(gm, "# Notes\n\nDry.\n\n# Loft\n\nHay.")
    section = ask(gm, "section", page=mill).section
    assert (section.previous.title, section.next.title) == ("Barn", "Loft")


def test_search_finds_each_kind_of_thing_and_the_open_book_comes_first(gm, ann):
    ann.character(name="Moth Catcher")
    bring(gm, "# Attic\n\nA moth flies up.")
    near = write(gm, "# Moth\n\n2 HP, 4 STR, dust (d4)\n\n# Cellar\n\nDamp.", "Near")
    gm.do("section.note", section=room(gm, "Cellar").section, text="They freed a moth.")
    gm.do("table.save", fields={"name": "Moth colours", "text": "Grey\nBrown"})
    gm.do("page.show", page=near, title="On moths")
    found = [each for each in results(gm, "moth", page=near) if each.kind not in ("rule", "entry")]
    assert [(each.kind, each.title, each.context) for each in found] == [
        ("section", "Moth", ""),
        ("section", "Cellar", "They freed a moth."),
        ("section", "Attic", "A moth flies up."),
        ("creature", "Moth", ""),
        ("table", "Moth colours", ""),
        ("handout", "On moths", "Moth"),
        ("character", "Moth Catcher", ""),
    ]
    assert [each.title for each in results(gm, "crowb")] == ["Crowbar"]
    assert ask(gm, "add", page=near).foes[0].piece.name == "Moth"
    for words, amount in (("moths", ""), ("3 moths", "3"), ("2d4 Moth", "2d4")):
        found = ask(gm, "add", page=near, q=words)
        assert (found.amount, found.foes[0].piece.name) == (amount, "Moth")
