"""One cast for every test: a GM and two players, Ann and Bob, at a real table with dice that can be loaded."""

import random
import re
from collections import defaultdict, deque
from pathlib import Path
from typing import Any

import pytest

from app.exchange.files import Upload
from app.exchange.packs import read_pack
from app.play.campaign import Seat
from app.play.campaigns import Campaigns, NewCampaign, NewPlayer
from app.play.log.entry_view import EntryView
from app.play.log.reader import LogQuery
from app.play.writing.request import Request
from app.rules.core.errors import Refusal
from app.rules.core.values import Json
from app.rules.registry import GAMES
from app.rules.table.views import TableView


class LoadedDice:
    """Shows the faces that it was given, by size, and seeded random ones after that."""

    def __init__(self, seed: int = 0) -> None:
        self.loaded: dict[int, deque[int]] = defaultdict(deque)
        self.random = random.Random(seed)

    def __call__(self, sides: int) -> int:
        return self.loaded[sides].popleft() if self.loaded[sides] else self.random.randint(1, sides)

    def load(self, faces: dict[str, int | list[int]]) -> None:
        self.loaded.clear()
        for die, shown in faces.items():
            self.loaded[int(die[1:])].extend([shown] if isinstance(shown, int) else shown)

    def unused(self) -> dict[str, list[int]]:
        return {f"d{sides}": list(faces) for sides, faces in self.loaded.items() if faces}


class Person:
    def __init__(self, campaigns: Campaigns, dice: LoadedDice, token: str) -> None:
        self.campaigns = campaigns
        self.dice = dice
        self.token = token
        self._campaign_id: str | None = None  # knowing it saves a query

    @property
    def seat(self) -> Seat:
        seat = self.campaigns.seat(self.token, self._campaign_id)
        self._campaign_id = seat.campaign.id
        return seat

    def do(self, action: str, /, *, key: str | None = None, **params: Any) -> EntryView:
        """Perform an action. Arguments such as `d20=12` or `d6=[3, 4]` load the dice, and must all be rolled."""
        self.dice.load({die: params.pop(die) for die in list(params) if re.fullmatch(r"d\d+", die)})
        options = {name: params.pop(name) for name in ("visibility", "faces", "ask_for_faces") if name in params}
        request = Request(action=action, params=params, **options)
        entry = self.campaigns.act(self.seat, request, key)
        assert not self.dice.unused(), f"{action} did not roll {self.dice.unused()}"
        return entry

    def refused(self, action: str, /, **params: Any) -> str:
        """The sentence with which an action is refused."""
        with pytest.raises(Refusal) as refusal:
            self.do(action, **params)
        return str(refusal.value)

    def character(self, name: str = "Vera", **sheet: Any) -> str:
        return self.do("character.create", sheet={"name": name, **sheet}).created[0]

    def foe(self, name: str = "Cultist", hidden: bool = False, **sheet: Any) -> str:
        return self.do("foe.create", sheet={"name": name, **sheet}, hidden=hidden).created[0]

    def answer(self, kind: str, /, **params: Any) -> EntryView:
        prompt = next(prompt for prompt in self.view.prompts if prompt.kind == kind)
        return self.do("prompt.answer", prompt=prompt.id, **params)

    @property
    def view(self) -> TableView:
        return self.seat.view()

    @property
    def prompts(self) -> list[str]:
        return [prompt.kind for prompt in self.view.prompts]

    def sees(self, figure_id: str) -> Any:
        return self.view.figure(figure_id)

    def log(self, **page: Any) -> list[EntryView]:
        return self.campaigns.log.page(self.seat, LogQuery(**{"limit": 500, **page}))

    def entry(self, entry_id: str) -> EntryView | None:
        return next((entry for entry in self.log() if entry.id == entry_id), None)


class Party:
    def __init__(
        self,
        campaigns: Campaigns,
        dice: LoadedDice,
        rules: str,
        *,
        preset: str | Path | None = None,
        starter: bool = True,
        **house_rules: Any,
    ) -> None:
        pack = None
        if isinstance(preset, Path):
            file = read_pack(Upload(preset.read_bytes()), GAMES[rules])
            assert file, f"{preset} is not a pack"
            pack, preset, starter = file.params, None, False
        new = NewCampaign(name="The Drowned Bell", rules=rules, preset=preset, starter=starter, house_rules=house_rules)
        seated = campaigns.create(new, pack=pack)
        self.gm = Person(campaigns, dice, seated.token)
        self.ann, self.bob = (
            Person(campaigns, dice, campaigns.join(seated.campaign.invite, NewPlayer(name=name)).token)
            for name in ("Ann", "Bob")
        )

    def state(self) -> dict[str, Json]:
        """Every document, for comparing the table before and after."""
        return {document.id: document.model_dump() for document in self.gm.seat.campaign.table}
