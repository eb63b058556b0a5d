"""A rehearsal skips the bookkeeping of live play. Here each of its actions is also done live, on the same dice."""

from collections import defaultdict

import pytest

from app.play.analysis.forecast.worker import seeded_dice
from app.rules.table.forecast.fights import play_out
from app.rules.table.forecast.rehearsal import Rehearsal
from app.rules.table.prompts import Prompt
from tests.forecast.casts import BRAWLS, batch


def without_ids(value):
    """Prompts, injuries and fallout get their ids from the entry that made them."""
    if isinstance(value, dict):
        return {key: without_ids(item) for key, item in value.items() if key != "id"}
    return [without_ids(item) for item in value] if isinstance(value, list | tuple) else value


class Mirrored(Rehearsal):
    def __init__(self, gm, stage, chance):
        super().__init__(gm.seat.campaign.game, stage.documents, self._noted)
        self.gm, self.chance, self.faces, self.done = gm, chance, defaultdict(list), set()
        self.kinds = {type(document) for document in stage.documents} | {self.game.kinds["fight"], Prompt}

    def do(self, action, params, **options):
        sent = params.model_dump(mode="json")
        if "prompt" in sent:
            rehearsed = [prompt.id for prompt in self.all(Prompt)]
            live = self.gm.seat.campaign.table.all(Prompt)[rehearsed.index(sent["prompt"])]
            sent["prompt"] = live.id
            self.done.add(live.topic)
        self.faces.clear()
        super().do(action, params, **options)
        self._do_live(action, sent)

    def amend(self, action, params):
        self.faces.clear()
        super().amend(action, params)
        self._do_live(action, {**params.model_dump(), "entry": self.entry})

    def _noted(self, sides):
        self.faces[f"d{sides}"].append(self.chance(sides))
        return self.faces[f"d{sides}"][-1]

    def _do_live(self, action, params):
        self.entry = self.gm.do(action.name, **params, **self.faces).id
        self.done.add(action.name)
        for kind in self.kinds:
            rehearsed, live = (
                [without_ids(document.model_dump()) for document in table.all(kind)]
                for table in (self, self.gm.seat.campaign.table)
            )
            assert rehearsed == live, action.name


MET = {
    "luck": {"attack", "defend", "luck.spend", "broken", "free_attack", "weapon.state", "treat", "clock.advance"},
    "stress": {"attack", "side.resolve", "critical_damage", "fallout", "make_room", "treat", "clock.advance"},
}


@pytest.mark.parametrize("rules", ["luck", "stress"])
def test_after_every_action_the_table_is_as_live_play_leaves_it(new_party, rules):
    done = set()
    for fight in range(30):
        gm = new_party().gm
        BRAWLS[rules](gm)
        if fight == 0:  # one that is sure to be lost
            gm.foe("Ogre", hp=99, attacks=[{"name": "Fist", "dice": "d8"}])
        fights = batch(gm, 1)
        act = Mirrored(gm, fights.stage, seeded_dice(0, fight))
        play_out(act, fights.tactics, fights.stage)
        done |= act.done
        if fight >= 5 and done >= MET[rules]:
            break
    assert done >= MET[rules]
