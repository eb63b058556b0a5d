"""Tableside's own ready-made characters, and the makings of random ones. The rest is in packs/burn.json."""

from app.rules.burn.terms import ATTRIBUTES, Scores, all_five
from app.rules.core.values import Value
from app.rules.table.emblems.suiting import suiting
from app.rules.table.files.starter import by_name
from app.rules.table.usage import Step, Usage


class ReadyMade(Value):
    name: str
    about: str
    base: Scores

    @property
    def shown_emblem(self) -> str:
        return suiting("character", self.name, self.about)


READY_MADE = tuple(
    ReadyMade(name=name, about=about, base=all_five(dict(zip(ATTRIBUTES, levels, strict=True))))
    for name, about, levels in (
        ("Brannoch Tull", "A ferryman who once fought for pay", (4, 1, 0, 2, 1)),
        ("Isa Quill", "A rooftop courier who reads the letters", (0, 3, 3, 2, 0)),
        ("Odile Marsh", "A disgraced judge with a long memory", (1, 1, 3, 3, 1)),
        ("Wren Ashby", "A lamplighter who talks to the flames", (0, 2, 1, 1, 4)),
    )
)

GIVEN_NAMES = ("Ansa", "Corin", "Dagny", "Emeric", "Hale", "Ilse", "Joss", "Maren", "Perrin", "Sabine", "Tam", "Yara")
BYNAMES = ("Ashdown", "Cinder", "Fallow", "Harrow", "Kestrel", "Lark", "Rook", "Sallow", "Tinder", "Vane")

_STEPS = {
    "Hammer Blow": (
        Step(do="harm", amount="{might + 1}"),
        Step(do="condition", name="Knocked down", unlock="Might 6+"),
    ),
    "Flurry": (Step(do="share_harm", amount="{agility + 1}"),),
    "Weak Spot": (Step(do="weaken", amount="{wits}"), Step(do="weaken_later", amount="{wits}", unlock="Wits 6+")),
    "Witchfire": (Step(do="harm", amount="{essence}"),),
    "Hold the Line": (Step(do="draw", amount="1", unlock="Presence 3+"),),
    "Planned for This": (Step(do="draw", amount="1", on="self", unlock="Wits 4+"),),
    "Rally": (Step(do="draw", amount="1"), Step(do="draw", amount="1", on="self", unlock="Presence 5+")),
    "Stand Down": (Step(do="condition", name="Hesitating", amount="1"),),
    "Ward": (
        Step(do="condition", name="Sheltered", amount="1"),
        Step(do="condition", name="Sheltered", amount="2", unlock="Might 3+"),
    ),
}
_MOST_TARGETS = {
    "Hammer Blow": "1",
    "Weak Spot": "1",
    "Witchfire": "1; Essence 6+: 2",
    "Hold the Line": "1",  # the friend who draws
    "Rally": "{presence}",
    "Stand Down": "{presence}",
    "Ward": "{essence + 1}",
}
ADDITIONS = by_name(
    use={name: Usage(steps=steps, most_targets=_MOST_TARGETS.get(name, "")) for name, steps in _STEPS.items()}
)
