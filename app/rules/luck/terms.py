"""The game's vocabulary and its fixed tables."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from app.rules.core.values import AnyCase, Whole

AbilityName = Literal["str", "agi", "pre", "tgh"]
SpareSkill = Literal["extra_a", "extra_b", "extra_c", "extra_d"]  # for a campaign that adds skills of its own
SkillName = Literal["fight", "force", "move", "shoot", "notice", "talk", "grit", "nerve", SpareSkill]
OccasionName = Literal["melee", "ranged", "defence", "initiative", "freeze", "broken", "treatment"]
Ability = Annotated[AbilityName, AnyCase]
Skill = Annotated[SkillName, AnyCase]
# What a Power or Tag can grant Advantage on.
TestName = Literal[AbilityName, SkillName, OccasionName]
Lane = Literal["broad", "narrow", "surgical"]

ABILITIES: dict[AbilityName, str] = {
    "str": "Strength",
    "agi": "Agility",
    "pre": "Presence",
    "tgh": "Toughness",
}
SKILLS: dict[SkillName, AbilityName] = {
    "fight": "str",
    "force": "str",
    "move": "agi",
    "shoot": "pre",
    "notice": "pre",
    "talk": "pre",
    "grit": "tgh",
    "nerve": "tgh",
}
OCCASIONS: tuple[OccasionName, ...] = get_args(OccasionName)
RANKS = ("Untrained", "Trained", "Expert")

LADDER = {
    6: "easy",
    8: "routine",
    10: "pretty easy",
    12: "normal",
    14: "difficult",
    16: "really hard",
    18: "should not be possible",
}
NORMAL_DR = 12
UNTRAINED_DRS = (14, 16, 18)
LANE_BONUS: dict[Lane, int] = {"broad": 2, "narrow": 4, "surgical": 6}

ARMOR_DICE = (0, 2, 4, 6)  # sides, by step
LOWEST_SCORE = -3
HIGHEST_SCORE = 6
MOST_LUCK = 6

Score = Annotated[Whole, Field(ge=LOWEST_SCORE, le=HIGHEST_SCORE)]
Rank = Annotated[Whole, Field(ge=0, le=len(RANKS) - 1)]
ArmorStep = Annotated[Whole, Field(ge=0, le=len(ARMOR_DICE) - 1)]
LuckPoints = Annotated[Whole, Field(ge=0, le=MOST_LUCK)]
DR = Annotated[Whole, Field(ge=1, le=40)]
Morale = Annotated[Whole, Field(ge=0, le=12)]
