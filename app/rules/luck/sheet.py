"""What is written on a character's sheet, and on a foe's."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Discriminator, Field, Tag, ValidationInfo, model_validator

from app.rules.core.terms import NO_TERMS, Words, words_in
from app.rules.core.values import (
    MAX_LIST,
    MOST_ATTACKS,
    Count,
    Json,
    Line,
    Modifier,
    Name,
    Paragraph,
    Value,
    check_maximum,
)
from app.rules.core.words import listed, plural
from app.rules.dice import DiceText
from app.rules.luck.terms import (
    ARMOR_DICE,
    LOWEST_SCORE,
    NORMAL_DR,
    OCCASIONS,
    AbilityName,
    ArmorStep,
    Lane,
    LuckPoints,
    Morale,
    Rank,
    SkillName,
    TestName,
)
from app.rules.table.deadlines import Timed
from app.rules.table.effects.attacks import AttackEffects
from app.rules.table.figures import Figure
from app.rules.table.inventory import Bearer, Quantity, Stack, Thing, ThingFields
from app.rules.table.usage import Power

Status = Literal["ok", "broken", "dying", "dead"]
FateRow = Literal["dies_in_rounds", "dies_in_hours", "maimed", "out_for_hours", "out_for_rounds"]
SaveName = Literal[AbilityName, SkillName, "freeze"]
WeaponState = Literal["ready", "dropped", "thrown", "broken"]


class Profession(Value):
    name: Name
    lane: Lane = "broad"

    def __str__(self) -> str:
        return f"{self.name} ({self.lane})"


class LaneUses(Value):
    """How often the Profession was used in the scene and the game session in which it was last used."""

    scene: int = 0
    in_scene: int = 0
    session: int = 0
    in_session: int = 0


class Attack(AttackEffects, Value):
    name: Name
    dice: DiceText = "d6"
    save: Annotated[SaveName | None, Field(description="Whoever is hit tests this, or Freeze.")] = None

    def __str__(self) -> str:
        return self.in_words(NO_TERMS)

    def in_words(self, words: Words) -> str:
        save = f"then {words[self.save]}" if self.save else ""
        return ", ".join(filter(None, [f"{self.name} {self.dice}", "ignores armor" * self.pierce, save]))


class NewWeapon(Attack, ThingFields):
    use_noun: ClassVar[str] = "shot"

    ranged: bool = False

    @property
    def traits(self) -> str:
        shots = plural(self.max_uses, "shot") if self.max_uses else ""
        pierce = "ignores armor" if self.pierce else ""
        return ", ".join(filter(None, [self.dice, "ranged" if self.ranged else "melee", shots, pierce]))


class Weapon(NewWeapon, Thing):
    state: WeaponState = "ready"

    @property
    def is_ready(self) -> bool:
        return self.state == "ready" and self.uses != 0

    @property
    def detail(self) -> str:
        return f"{self.traits}, {self.uses} loaded" if self.spent else self.traits


UNARMED = Weapon(id="unarmed", name="Unarmed", dice="d2")


class NewItem(ThingFields, frozen=True):
    quantity: Quantity = 1
    # Armor or a shield that is carried, and not worn:
    max_armor: ArmorStep = 0
    armor: ArmorStep = 0
    shield: bool = False

    @property
    def protection(self) -> str:
        if not self.max_armor:
            return "shield" if self.shield else ""
        return f"−d{ARMOR_DICE[self.max_armor]} armor" + (", damaged" if self.armor < self.max_armor else "")


class Item(NewItem, Stack):
    @property
    def detail(self) -> str:
        return ", ".join(filter(None, [super().detail, self.protection, self.text.partition("\n")[0][:160]]))

    def __str__(self) -> str:
        return self.title


def _kind_of(thing: Any) -> str:
    is_weapon = "dice" in thing if isinstance(thing, dict) else isinstance(thing, Weapon)
    return "weapon" if is_weapon else "gear"


WeaponOrItem = Annotated[Annotated[Weapon, Tag("weapon")] | Annotated[Item, Tag("gear")], Discriminator(_kind_of)]


class Trait(Power):
    """A Power or a Tag."""

    advantage_on: Annotated[tuple[TestName, ...], Field(max_length=20)] = ()

    def advantage(self, words: Words) -> str:
        """In words, with each name as the sheet prints it."""
        names = [test.capitalize() if test in OCCASIONS else words[test] for test in self.advantage_on]
        return f"Advantage on {listed(names)} rolls." if names else ""


Traits = Annotated[tuple[Trait, ...], Field(max_length=MAX_LIST)]


class Injury(Value):
    id: str
    name: str
    ability: AbilityName | None
    change: int


class Fighter(Figure):
    """What harm needs to know of a character or a foe."""

    hp: Count
    max_hp: Annotated[Count, Field(ge=1)]
    armor: ArmorStep = 0
    shield: bool = False
    last_break: int | None = None  # a campaign day

    @model_validator(mode="after")
    def _hp_within_maximum(self, info: ValidationInfo) -> Self:
        check_maximum(words_in(info).hp, self.hp, self.max_hp)
        return self


class Character(Fighter, Timed):
    kind: ClassVar[str] = "character"
    advisory: ClassVar[frozenset[str]] = frozenset({"woke_at"})
    usable_lists: ClassVar[tuple[str, ...]] = ("powers", "tags", "gear", "weapons")

    class_name: Line = ""
    level: Annotated[Count, Field(ge=1)] = 1
    abilities: Mapping[AbilityName, Modifier]  # before injuries
    skills: Mapping[SkillName, Rank]
    profession: Profession | None = None
    lane_uses: LaneUses = LaneUses()
    powers: Traits = ()
    tags: Traits = ()
    luck: LuckPoints
    max_luck: LuckPoints
    max_armor: ArmorStep = 0
    armor_name: Line = ""
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_LIST)] = ()
    gear: Annotated[tuple[Item, ...], Field(max_length=MAX_LIST)] = ()
    injuries: Annotated[tuple[Injury, ...], Field(max_length=MAX_LIST)] = ()
    status: Status = "ok"
    fate: FateRow | None = None  # what the Broken roll decided, which comes to pass at `until`
    frozen: bool = False
    losing_turn: bool = False  # the turn that Freeze costs has begun
    fed: bool = True
    woke_at: int | None = None  # from the last Rest, as a minute of the clock

    @model_validator(mode="after")
    def _down_exactly_at_0_hp(self, info: ValidationInfo) -> Self:
        if (self.hp == 0) == (self.status == "ok"):
            raise ValueError(f"A character is Broken, dying or dead at 0 {words_in(info).hp}, and only then.")
        return self

    @property
    def callings(self) -> tuple[str, ...]:
        return (self.profession.name, self.class_name) if self.profession else (self.class_name,)

    @property
    def out_of_play(self) -> bool:
        return self.status == "dead"

    @property
    def can_act(self) -> bool:
        return self.status == "ok"

    @property
    def named_values(self) -> dict[str, int]:
        scores = {ability: self.score(ability) for ability in self.abilities}
        return dict([*scores.items(), *self.skills.items()], hp=self.hp, luck=self.luck, level=self.level)

    @property
    def mishap(self) -> str | None:
        return None if self.status == "ok" else "Broken"

    @property
    def is_fatal(self) -> bool:
        return self.status == "dying"

    def as_told(self, settled: Mapping[str, Any]) -> Json | None:
        # An impossible task gets the odds of a possible one: leaving them out would give the mark away.
        return None if settled.get("hide_dr") else {k: v for k, v in settled.items() if k != "impossible"}

    def injury_penalty(self, ability: AbilityName) -> int:
        return sum(injury.change for injury in self.injuries if injury.ability == ability)

    def score(self, ability: AbilityName) -> int:
        return max(self.abilities[ability] + self.injury_penalty(ability), LOWEST_SCORE)


class Foe(Fighter, Bearer):
    kind: ClassVar[str] = "foe"
    secret_params: ClassVar[tuple[str, ...]] = ("attack",)

    morale: Morale | None = None
    routed: bool = False
    initiative: Modifier = NORMAL_DR
    attacks: Annotated[tuple[Attack, ...], Field(max_length=MOST_ATTACKS)] = ()
    special: Paragraph = ""
    things: Annotated[tuple[WeaponOrItem, ...], Field(max_length=MAX_LIST)] = ()

    @property
    def out_of_play(self) -> bool:
        return self.hp == 0

    @property
    def needs_treatment(self) -> bool:
        return self.with_party and self.out_of_play

    @property
    def arms(self) -> tuple[Attack, ...]:
        """Its own attacks, and then the weapons that it carries."""
        carried = (thing for thing in self.things if isinstance(thing, Weapon) and thing.state != "broken")
        return (*self.attacks, *carried)

    def stand_in(self) -> "Foe":
        hp = 0 if self.out_of_play else 1
        return Foe(id=self.id, name=self.name, hidden=self.hidden, side=self.side, hp=hp, max_hp=1)
