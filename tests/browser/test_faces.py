"""Choosing a face."""

from playwright.sync_api import expect

from app.web.assets.emblems import drawings
from tests.evenings import picture


def wears(person, within, emblem):
    expect(person.page.locator(f"{within} .likeness path").first).to_have_attribute("d", drawings()[emblem].outline)


def test_a_player_taps_an_emblem_and_the_gm_picks_one_by_keyboard(browsers):
    gm, ann = browsers.gm("Stress & Fallout"), browsers.player("Ann")
    wears(ann, "button.portrait:has-text('Marit Osei')", "first-aid")
    ann.look("faces-ready-made")
    ann.tap("Marit Osei", exact=False)
    ann.tap("Change the face of Marit Osei")
    ann.sees("#face", "game-icons.net")
    ann.look("faces-picker-phone")
    ann.page.get_by_label("Use a picture").set_input_files({"name": "me.png", "mimeType": "", "buffer": picture()})
    ann.tap("Remove the picture")
    expect(ann.page.get_by_label("Use a picture")).to_have_value("")  # or else the same file could not be chosen again
    ann.tap("Goose")
    wears(gm, "#party", "goose")
    ann.tap("Change the face of Marit Osei")
    ann.tap("Go back to the usual emblem")
    wears(ann, "#identity", "first-aid")

    wolves = gm.do("foe.create", sheet={"name": "Wolf"}, count=2)["created"]
    gm.do("fight.start", combatants=wolves)
    gm.tap("More for Wolf 1")
    gm.tap("Change face…")
    expect(gm.menu.get_by_role("button", name="Wolf")).to_be_focused()
    gm.look("faces-picker")
    gm.page.keyboard.type("dra")
    expect(gm.menu.get_by_role("button", name="Dragon")).to_be_focused()
    for key in ("ArrowDown", "ArrowUp", "ArrowRight", "Enter"):
        gm.page.keyboard.press(key)
    wears(ann, ".combatant:has-text('Wolf 2')", "hydra")
