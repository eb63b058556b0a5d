"""Powers, counters, loot and allies, from the pages alone."""

from playwright.sync_api import expect


def party(browsers, game, *ready_made):
    gm = browsers.gm(game)
    players = [browsers.player(name) for name in ("Ann", "Bob")[: len(ready_made)]]
    for player, name in zip(players, ready_made, strict=True):
        player.tap(name, exact=False)
        player.sees("#sheet .sheet h2", name)
    return gm, *players


def sheet_id(player):
    return player.page.locator("#sheet .sheet").get_attribute("id").removeprefix("sheet-")


def test_a_medic_writes_a_power_accepts_its_steps_and_is_refused_a_second_use(browsers):
    gm, ann, bob = party(browsers, "Luck & Nerve", "Inés Calloway", "Big Tom Adeyemi")
    ann.tap("Change Powers and Tags")
    ann.fill("New Power", "Stitch")
    ann.menu.locator("[name='sheet.powers.1.text']").fill("Once a day, heal a friend for d4.")
    ann.tap("Save")
    ann.tap("Change Powers and Tags")
    ann.tap("What Stitch does")
    ann.sees("#menu", "suggested by its words")
    ann.menu.get_by_label("Step 2", exact=True).select_option(label="Add a condition")
    ann.fill("Step 2: name", "Bandaged")
    ann.look("steps-editor")
    ann.tap("Save")
    ann.tap("Change Powers and Tags")  # which sends the whole list again
    ann.fill("Power", "Steadier Hands")
    ann.tap("Save")

    gm.do("harm", target=sheet_id(bob), amount=5, pierce=True)
    browsers.server.load(d4=[3])
    ann.taps = 0
    ann.tap("Use Stitch")
    ann.look("use-targets")
    ann.tap("Big Tom", exact=False)
    assert ann.taps == 2
    bob.sees("#status", "7/9 HP")
    bob.sees("#status", "Bandaged")
    ann.sees("#traits", "0 left")
    ann.tap("Use Stitch")
    ann.sees("#refusal", "It comes back tomorrow")
    ann.look("use-refused")


def test_a_revolver_empties_while_a_hireling_fights_beside_its_player(browsers):
    gm, ann = party(browsers, "Luck & Nerve", "Marguerite Voss")
    gm.do("foe.create", sheet={"name": "Ogre", "hp": 99})
    gm.do("bestiary.add", creature=gm.do("bestiary.save", sheet={"name": "Porter", "hp": 6})["created"][0])
    gm.tap("More for Porter")
    gm.tap("Ally or alias…")
    gm.look("sides")
    gm.tap("Hand to Ann")
    browsers.server.load(d20=[5] * 6 + [15], d2=[2])
    for left in range(5, -1, -1):
        ann.tap("Attack with Revolver")
        ann.tap("Ogre", exact=False)
        ann.sees("#weapons", f"{left}\u00a0of\u00a06")
    ann.tap("Reload Revolver")
    ann.sees("#weapons", "6\u00a0of\u00a06")

    ann.tap("Scene")
    ann.taps = 0
    ann.tap("Attack with Porter")
    ann.tap("Ogre", exact=False)
    assert ann.taps == 2
    gm.sees("#entries", "Porter hits Ogre for 2")
    ann.look("ally")


def test_a_hoard_is_shared_out_and_spent_and_a_lantern_gutters(browsers):
    gm, ann, bob = party(browsers, "Stress & Fallout", "Marit Osei", "Marit Osei")
    for fields, button in (({"Thing": "Silver ladle"}, "The stash"), ({"Gain": "101"}, "Gain")):
        gm.tap("Add to the scene")
        gm.tap("Loot or money…")
        expect(gm.field("Thing")).to_be_visible()
        for label, text in fields.items():
            gm.fill(label, text)
        gm.tap(button)
    gm.tap("Share out the money")
    for player in (ann, bob):
        player.sees("#purse", "50 coins")
        player.tap("Scene")
    ann.look("stash")
    ann.tap("Take Silver ladle")
    bob.does_not_see("#stash", "Silver ladle")
    ann.tap("Sheet")
    ann.sees("#inventory", "Silver ladle")

    bob.tap("Sheet")
    bob.tap("Buy…")
    bob.menu.get_by_role("searchbox").fill("fl")
    expect(bob.menu.locator(".ware")).to_have_count(2)
    for purse in (35, 20):
        bob.tap("Buy Flashlight for 15 coins")
        bob.sees("#menu", f"You have {purse} coins")
    bob.look("shop")

    gm.tap("Add to the scene")
    gm.tap("A counter or clock…")
    gm.fill("Name", "Lantern")
    for label, text in {"Now": "2", "Out of": "4", "By": "-1", "Every … minutes": "10"}.items():
        gm.fill(label, text)
    gm.look("new-counter")
    gm.tap("Make the counter")
    gm.tap("Add to the scene")
    gm.tap("A counter or clock…")
    gm.tap("Alarm")
    gm.tap("Raise Alarm")
    gm.tap("Raise Lantern")
    ann.sees("#counters", "30 minutes")
    ann.does_not_see("#counters", "Alarm")
    gm.look("counters")
    gm.tap("Clock: Day 1, 08:00")
    gm.tap("+ 1 hour")
    ann.sees("#entries", "Lantern runs out")


def test_a_skill_fells_an_ogre(browsers):
    gm, ann = party(browsers, "Commit & Burn", "Wren Ashby")
    gm.do("foe.create", sheet={"name": "Ogre", "hp": 1})
    gm.tap("Deal to Wren Ashby")
    gm.menu.get_by_label("Card").select_option(label="Hammer Blow")
    gm.tap("Deal face down")
    ann.sees("#entries", "It is Hammer Blow")
    card = ann.page.locator(".held", has_text="Hammer Blow").last
    card.get_by_label("Play").check()
    expect(card.get_by_label("Ogre")).to_be_checked()
    card.scroll_into_view_if_needed()
    ann.look("skill-target")
    ann.tap("Commit")
    expect(gm.entry("plays Hammer Blow")).to_contain_text("Defeated")


def test_half_damage_is_set_in_the_editor_and_the_gm_rules_on_a_foe(browsers):
    gm, ann = party(browsers, "Luck & Nerve", "Inés Calloway")
    gm.do("foe.create", sheet={"name": "Brute", "hp": 9})
    ann.tap("Change Powers and Tags")
    ann.fill("New Power", "Flare")
    ann.menu.locator("[name='sheet.powers.1.text']").fill("DR 12 Agility or take 4 damage.")
    ann.tap("Save")
    ann.tap("Change Powers and Tags")
    ann.tap("What Flare does")
    ann.menu.get_by_label("Step 2: on a success").select_option(label="half on a success")
    ann.look("steps-editor-half")
    ann.tap("Save")
    ann.sees("#traits", "deal 4 damage (half on a success)")
    ann.tap("Use Flare")
    ann.tap("Brute", exact=False)
    gm.tap("It resists")
    ann.sees("#log", "Brute takes 2 damage")


def test_a_menu_stays_open_while_something_else_is_typed_in_it(browsers):
    gm = browsers.gm("Cairn")
    gm.tap("Add to the scene")
    gm.tap("Loot or money…")
    gm.fill("Thing", "Ruby")
    gm.fill("Gain", "50")
    gm.tap("Gain")
    expect(gm.field("Gain")).to_have_value("")
    gm.look("loot-and-money")
    gm.tap("The stash")
    expect(gm.menu).to_have_count(0)
    for gained in ("Ruby", "50"):
        gm.sees("#stash", gained)
