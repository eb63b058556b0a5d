"""The game's fixed words and numbers."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules.core.values import AnyCase, Count

AbilityName = Literal["str", "dex", "ctrl"]
ABILITIES: dict[AbilityName, str] = {
    "str": "Lifting, forcing and enduring",
    "dex": "Quick feet and steady hands",
    "ctrl": "Keeping your head when nothing makes sense",
}
Ability = Annotated[AbilityName, AnyCase]
Score = Annotated[Count, Field(le=99)]

HarmKind = Literal["damage", "stress"]
Protection = Literal["armor", "stability"]
# In the order in which they land, when a target takes both at once.
PROTECTION: dict[HarmKind, Protection] = {"damage": "armor", "stress": "stability"}
SPILLS_INTO: dict[HarmKind, AbilityName] = {"damage": "str", "stress": "ctrl"}

SLOTS = 10
MOST_SLOTS = 30
Capacity = Annotated[Count, Field(ge=1, le=MOST_SLOTS)]

IMPAIRED_DIE = "d4"
ENHANCED_DIE = "d12"
