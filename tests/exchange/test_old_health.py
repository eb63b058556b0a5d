"""Version 2 let a Commit & Burn character stand with no Health."""

import json
from pathlib import Path

from tests.exchange.moving import imported

SAVED = Path(__file__).parents[1] / "fixtures" / "version_2" / "burn.json"


def test_one_who_was_left_standing_with_no_health_falls_at_the_next_harm(party):
    file = json.loads(SAVED.read_bytes())
    ada = next(each["fields"]["id"] for each in file["documents"] if each["kind"] == "character")
    health = {"id": "a" * 12, "name": "Health", "value": 0, "max": 6, "on": ada}
    file["documents"].append({"kind": "counter", "version": 1, "fields": health})
    gm = imported(party, json.dumps(file).encode()).gm
    assert gm.sees(ada).status == "ok"
    gm.do("harm", target=ada, amount=1)
    assert (gm.sees(ada).status, gm.prompts.count("fall")) == ("down", 1)
