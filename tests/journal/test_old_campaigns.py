"""What the journal makes of a campaign that an earlier release saved."""

import json
from pathlib import Path

from tests.books.reading import ask
from tests.exchange.moving import assert_comes_back, imported
from tests.journal.test_cards import names, opened, story

SAVED = Path(__file__).parents[1] / "fixtures" / "version_2_presets" / "cairn.json"


def with_lines(file, *lines):
    """More of the saved evening's own entry of talk, with other words."""
    talk = next(entry for entry in file["entries"] if entry["action"] == "say" and entry["actor"].get("is_gm"))
    for speech, more in lines:
        event = {"parts": [{"speaker": "The GM"} | speech], "headline": True, "audience": more.pop("audience", None)}
        seq = file["entries"][-1]["seq"] + 1
        file["entries"].append(talk | {"id": f"{seq:016x}", "seq": seq, "events": [event]} | more)
    return json.dumps(file).encode()


def test_those_whom_the_gm_spoke_as_in_public_get_cards_and_handouts_get_titles(party):
    def spoken_as(name, **more):
        return {"speaker": name, "words": "Who goes there?", "in_character": True}, more

    def typed(words):
        return {"words": words}, {}

    file = json.loads(SAVED.read_bytes())
    undone = {"entry": f"{file['entries'][-1]['seq'] + 1:016x}", "before": "live", "after": "undone"}
    lines = [
        spoken_as("A slip"),
        spoken_as("Guard 2"),
        spoken_as("The whisperer", audience=[file["seats"][1]["id"]]),
        spoken_as("The lurker", visibility="private"),
        spoken_as("Something unseen"),
        typed("Marta Vane: “Find my bell.”"),
        *(typed(words) for words in ("Odo: two coins.", "Odo: each.", "Note: Tuesday", "Note: at 7", "Fog: thick")),
        *(typed("Ann: your turn") for _ in range(2)),
        ({"words": "Undone"}, {"action": "undo", "marks": [undone]}),
    ]
    old = imported(party, with_lines(file, *lines))
    assert names(old.bob) == ["Odo", "Marta Vane", "Guard"]
    guard = old.bob.view.journal[-1].id
    assert (story(old.bob, guard), opened(old.bob, guard).card.text) == (["Guard 2: “Who goes there?”"], "")
    assert "One short evening" in [page.title for page in ask(old.gm, "journal").handouts]
    assert_comes_back(old)
