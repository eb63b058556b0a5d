from playwright.sync_api import expect

GAME = "Stress & Fallout"
SMALL_DARK_PHONE = {"color_scheme": "dark", "viewport": {"width": 360, "height": 740}}


def menu(person):
    return person.page.locator("#menu[open]")


def add_foe(gm, stress=False, **fields):
    gm.tap("Add to the scene")
    gm.tap("A new foe…")
    for label, text in fields.items():
        gm.fill(label, text)
    menu(gm).get_by_label("Stress").first.set_checked(stress)
    gm.look("stress-gm-add-foe")
    gm.tap("Add")
    gm.sees("#fight", fields["Name"])


def seat(browsers, name, character, **options):
    player = browsers.player(name, **options)
    player.tap(character, exact=False)
    player.sees("#status", character)
    return player


def test_three_characters_fight_from_the_opening_saves_to_a_nights_sleep(browsers, server):
    gm = browsers.gm(GAME)
    ann = seat(browsers, "Ann", "Marit Osei")
    bob = seat(browsers, "Bob", "Dov Halloran", **SMALL_DARK_PHONE)
    cat = seat(browsers, "Cat", "Juniper Tan")
    add_foe(gm, Name="Drowned Man", HP="9", Armor="1", Attack="Cold hands", Dice="d6")
    add_foe(gm, Name="The Choir", HP="6", Attack="Hymn", Dice="d8", stress=True)

    # Only Juniper is quick enough for the opening turn.
    gm.tap("Start a fight")
    server.load(d20=[12, 10, 15])
    gm.tap("Begin")
    expect(cat.page.locator("#status").get_by_text("Opening turn · your turn")).to_be_visible()
    expect(ann.page.get_by_role("button", name="Attack with Crowbar")).to_be_disabled()
    ann.sees("#fight", "too slow")
    cat.look("stress-phone-sheet")
    cat.tap("Other action…")
    cat.fill("What, or where to", "lights a flare")
    cat.look("stress-phone-other")
    cat.tap("Do it")
    gm.sees("#entries", "Juniper Tan acts: lights a flare")

    # Two attacks pool by themselves, and a blast adds a die for each foe.
    ann.sees("#status", "Round 1 · your turn")
    cat.tap("Attack with Kitchen knife")
    menu(cat).get_by_label("Impaired").check()
    menu(cat).get_by_text("Move, add a second weapon").click()
    cat.fill("Also move, up to 40 feet", "behind the font")
    menu(cat).get_by_role("heading", name="Kitchen knife").click()
    ann.tap("Attack with Crowbar")
    ann.look("stress-phone-attack")
    ann.tap("Drowned Man", exact=False)
    cat.sees("#fight", "attacks Drowned Man with Crowbar")  # which must not disturb her half-made choice
    expect(menu(cat).get_by_role("button", name="Drowned Man")).to_contain_text("Pools with Marit Osei")
    cat.look("stress-phone-attack-options")
    cat.tap("Drowned Man", exact=False)
    gm.sees("#fight", "moves (behind the font) and attacks Drowned Man with Kitchen knife, impaired")
    expect(gm.page.locator("#fight").get_by_text("still to act")).to_have_count(1)
    gm.look("stress-gm-declaring")
    bob.tap("Scene")
    bob.look("stress-phone-fight")
    bob.tap("Attack with Petrol bomb")
    bob.look("stress-phone-blast")
    server.load(d6=[5], d4=[2], d10=[3, 4])
    bob.tap("Attack them all")
    ann.sees("#latest", "Marit Osei, Dov Halloran and Juniper Tan hit Drowned Man for 4 damage")
    gm.sees("#fight", "5/9 HP")
    gm.sees("#fight", "2/6 HP")
    ann.does_not_see("body", "9 − 4 = 5 HP")

    # The GM points both foes and resolves them together. The hymn leaves its mark.
    gm.tap("All who are left attack Dov Halloran")
    gm.sees("#fight", "2 of 2 ready")
    gm.tap("The Choir attacks Marit Osei")
    expect(gm.page.get_by_role("button", name="The Choir attacks Marit Osei", pressed=True)).to_be_visible()
    gm.look("stress-gm-aiming")
    server.load(d6=[4], d8=[8])
    gm.tap("Resolve adversaries")
    bob.sees("#status", "2/5 HP")
    ann.sees("#prompts", "must make a CTRL save or take fallout")
    ann.look("stress-phone-save")
    server.load(d20=[12, 4])
    ann.tap("Save · CTRL 11 · 55%")
    ann.sees("#inventory", "The Hum")

    # Marit gets away, Juniper holds back, and the GM swings for Dov.
    ann.tap("Retreat…")
    ann.fill("Somewhere safe", "the ambulance")
    ann.tap("Retreat · DEX save")
    cat.tap("Hold back")
    gm.tap("Act with Dov Halloran")
    menu(gm).get_by_label("Enhanced").first.check()
    gm.look("stress-gm-act")
    server.load(d20=[11, 19], d12=[9])
    gm.tap("Drowned Man 5/9 HP")
    ann.sees("#latest", "Marit Osei retreats to the ambulance")
    ann.sees("#latest", "Drowned Man is out of the fight")
    gm.tap("End fight")

    # Dov has only HP to get back. Marit has a choice.
    gm.tap("Party sleeps")
    bob.sees("#status", "5/5 HP")
    ann.sees("#prompts", "What does the night restore")
    server.load(d6=[2])
    ann.tap("Restore d6 ability points 3 lost", "#prompts")
    expect(ann.field("CTRL")).to_have_value("13")
    ann.sees("#status", "0/4 HP")
    ann.page.locator("#inventory").scroll_into_view_if_needed()
    ann.look("stress-phone-inventory")
    ann.tap("Log")
    ann.look("stress-phone-log")


def test_a_fall_that_ends_the_round_stays_on_the_phone_and_a_night_heals_what_is_left(browsers, server):
    gm = browsers.gm(GAME)
    ann = browsers.player("Ann")
    dov, marit = (ann.do("character.ready", name=name)["created"][0] for name in ("Dov Halloran", "Marit Osei"))
    (eel,) = gm.do("foe.create", sheet={"name": "Eel", "hp": 1})["created"]
    server.load(d20=[1, 1])
    gm.do("fight.start", combatants=[marit, dov, eel])
    gm.do("harm", target=marit, amount=5, pierce=True)
    ann.do("attack", attacks=[{"by": dov}], targets=[eel])
    server.load(d20=[20, 20], d4=[4])
    ann.tap("Save · STR", exact=False)
    ann.sees("#latest .entry", "Eel is out of the fight")
    ann.sees("#latest .setback", "Marit Osei takes critical damage")
    gm.sees("#status", "no foe in sight")
    ann.look("stress-phone-fall")

    gm.do("fight.end")
    ann.does_not_see("#latest", "critical damage")
    ann.do("treat", character=dov, target=marit)
    gm.do("character.edit", character=marit, sheet={"hp": 4})
    gm.do("sleep.party")
    ann.sees("#prompts", "Just sleep")


def test_a_player_rolls_a_character_and_overloads_them(browsers, server):
    gm = browsers.gm(GAME, color_scheme="dark")
    bob = seat(browsers, "Bob", "Dov Halloran")
    ann = browsers.player("Ann", **SMALL_DARK_PHONE)
    ann.look("stress-phone-welcome")
    ann.page.get_by_role("link", name="Build your own").click()
    ann.fill("Name", "Hester Crane")
    for gear in ("Fire axe", "Riot vest", "Bolt cutters", "Shotgun", "Pocket kit", "House keys"):
        ann.page.get_by_label(gear).check()
    ann.sees("#load", "9 of 10 slots")
    ann.page.get_by_label("STR", exact=True).scroll_into_view_if_needed()
    ann.look("stress-phone-create")
    server.load(d6=[1, 2, 3, 4, 4, 4, 6, 6, 5, 4])
    ann.tap("Create")
    ann.is_live()
    ann.look("stress-phone-swap")
    ann.tap("Swap STR and CTRL")
    server.load(d20=[17])
    ann.tap("STR save, 17 or under")
    gm.sees("#entries", "Hester Crane makes a STR save")
    ann.sees("#protection", "Riot vest")

    # The last slot takes a warning, and then every screen says why HP is 0.
    ann.tap("Add an item")
    ann.look("stress-phone-add-item")
    menu(ann).get_by_text("Write your own").click()
    ann.fill("Name", "Ledger")
    ann.fill("Uses", "2")
    ann.tap("Add")
    ann.sees("#refusal", "fills Hester Crane’s last slot")
    ann.look("stress-phone-last-slot")
    ann.tap("Fill it anyway", "#refusal")
    ann.sees("#health", "inventory is full, so HP stays at 0")
    gm.sees("#party", "Inventory full: HP is 0")
    ann.tap("Use Ledger")
    ann.sees("#inventory", "1 use")
    ann.tap("Change Ledger")
    ann.tap("↑ Up")
    expect(ann.page.locator(".slot").nth(4)).to_contain_text("Ledger")
    ann.fill("Name", "Burnt ledger")
    ann.look("stress-phone-edit-item")
    ann.tap("Save")

    # Two days without food: the fatigue has to push something out.
    ann.tap("Deprived")
    ann.sees("#status", "Deprived")
    ann.page.locator("#health").scroll_into_view_if_needed()
    ann.look("stress-phone-health")
    gm.tap("Clock", exact=False)
    gm.tap("+ 1 day")
    gm.tap("+ 1 day")
    gm.tap("Close")
    ann.sees(".prompt", "Fatigue ×2")
    ann.tap("Choose what to drop")
    ann.tap("Bolt cutters bulky")
    expect(ann.page.locator(".slot.fatigue")).to_have_count(2)
    ann.tap("Change Shotgun")
    ann.tap("Hand to Dov Halloran")
    bob.sees("#inventory", "Shotgun")
    ann.tap("Short rest")
    ann.sees("#refusal", "deprived")
    gm.page.get_by_role("link", name="Hester Crane").click()
    gm.sees("#inventory", "Burnt ledger")
    gm.page.locator("#inventory").scroll_into_view_if_needed()
    gm.look("stress-gm-sheet")


def test_a_character_falls_is_treated_sleeps_it_off_and_is_lost_at_last(browsers, server):
    gm = browsers.gm(GAME)
    ann = seat(browsers, "Ann", "Marit Osei")
    bob = seat(browsers, "Bob", "Dov Halloran", device={"viewport": {"width": 1366, "height": 768}})

    def harm(amount, kind):
        gm.tap("Harm Marit Osei")
        gm.fill("Amount", amount)
        gm.look("stress-gm-harm")
        gm.tap(f"Deal {kind}")

    gm.tap("Contest…")
    gm.tap("DEX")
    server.load(d20=[3, 20, 1])
    ann.tap("Save · DEX 11 · 55%")
    gm.sees("#entries", "Marit Osei wins a DEX contest with Dov Halloran")

    harm("7", "damage")
    ann.tap("Save · STR 7 · 35%")
    ann.sees("#critical", "dies in 1 hour")
    bob.sees("#patients", "Treat")
    bob.look("stress-desktop-player")
    bob.tap("Treat Marit Osei")
    harm("3", "stress")
    ann.tap("Save · CTRL 12 · 60%")

    server.load(d6=[3])
    ann.tap("Sleep…")
    ann.tap("Restore d6 ability points", exact=False)
    expect(ann.page.get_by_role("group", name="STR 7 of 10").get_by_label("+3")).to_be_checked()
    ann.page.get_by_role("group", name="STR 7 of 10").get_by_label("+2").check()
    ann.page.get_by_role("group", name="CTRL 12 of 14").get_by_label("+1").check()
    ann.look("stress-phone-share")
    ann.tap("Recover")
    gm.sees("#entries", "7 → 9 STR")

    harm("9", "damage")
    ann.page.get_by_label("Fate", exact=True).fill("Still on the night shift, somewhere")
    ann.does_not_see("#saves", "%")
    ann.look("stress-phone-retired")
    ann.tap("Name the fate")
    gm.sees("#party", "Retired: Still on the night shift, somewhere")


def test_the_gm_edits_the_lists_and_a_house_rule_and_the_rules_page_follows(browsers):
    gm = browsers.gm(GAME)
    ann = browsers.player("Ann", **SMALL_DARK_PHONE)
    ann.go("Rules of")
    gm.go("Gear")
    gm.is_live()
    gm.tap("Add fallout")
    gm.fill("Name", "Gills")
    gm.tap("Save")
    ann.sees("#rules", "Gills")
    gm.tap("Edit Crowbar")
    gm.fill("Attack dice", "d6+d6")
    gm.tap("Save")
    gm.sees("#gear", "Crowbar d6+d6")
    gm.look("stress-gm-prep")
    gm.go("House rules")
    gm.tap("Restores all HP")
    ann.sees("#rules", "A short rest: Restores all HP")
    ann.page.locator("#harm").scroll_into_view_if_needed()
    ann.look("stress-phone-rules")


def test_outside_a_fight_foes_gang_up_with_every_weapon_at_once(browsers, server):
    gm = browsers.gm(GAME)
    ann = seat(browsers, "Ann", "Marit Osei")
    add_foe(gm, Name="Hound", Attack="Bite", Dice="d6")
    add_foe(gm, Name="Keeper", Attack="Hook", Dice="d8")
    gm.tap("More for Keeper")
    gm.fill("Another attack", "Chain")
    gm.tap("Save")

    gm.tap("Act with Keeper")
    expect(menu(gm).locator("summary", has_text="Chain d6")).to_have_count(1)
    menu(gm).get_by_text("Move, add a second weapon").first.click()
    menu(gm).get_by_role("combobox", name="Second weapon").select_option("Chain")
    menu(gm).get_by_role("checkbox", name="Hound").check()
    server.load(d8=[1], d6=[2, 3])
    gm.tap("Marit Osei 4/4 HP")
    ann.sees("#latest", "Keeper and Hound hit Marit Osei for 3 damage")
    expect(ann.page.locator("#latest .die")).to_have_count(3)


def test_a_cairn_sheet_shows_its_scars_a_heavy_share_and_being_out_of_the_fight(browsers, server):
    gm = browsers.gm("Cairn")
    ann = browsers.player("Ann")
    (hob,) = gm.do("character.create", sheet={"name": "Hob", "hp": 5, "items": [{"name": "Brick"}] * 9})["created"]
    gm.do("character.hand", character=hob, seat=ann.page.locator("body").get_attribute("data-seat"))
    gm.do("harm", target=hob, amount=5)
    ann.sees("#scars", "An infected wound")
    ann.does_not_see("#extra-fields", "Scars")
    ann.tap("Change Scars")
    ann.fill("Scars", "It itches")
    ann.tap("Save")
    ann.sees("#scars", "It itches")
    ann.look("cairn-phone-scars")

    gm.do("money.adjust", holder="stash", by=100)
    gm.do("money.share")
    ann.sees("#prompts", "Fills the last slot")
    ann.look("cairn-phone-heavy-share")
    ann.tap("Take it", "#prompts", exact=False)
    ann.sees("#sheet", "Heavy purse")

    attacks = [{"name": "Bite"}, {"name": "Claw"}]
    (wolf,) = gm.do("foe.create", sheet={"name": "Wolf", "attacks": attacks})["created"]
    gm.sees("#fight", "Wolf")
    gm.page.locator("#fight .combatant button[data-menu]").last.click()
    gm.menu.get_by_label("Remove Bite").check()
    gm.tap("Save")
    gm.tap("Act with Wolf")
    expect(gm.menu.locator(".accordion > details > summary").first).to_have_text("Claw d6")
    gm.tap("Close")

    gm.do("fight.start", combatants=[hob, wolf])
    gm.do("character.status", character=hob, status="critical")
    gm.tap("Help reaches Hob")
    ann.sees("#left-out", "Hob is out of this fight")
    ann.page.locator("#left-out").scroll_into_view_if_needed()
    ann.look("cairn-phone-treated")
