"""What is written on a character's sheet, and on a foe's."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from app.rules.core.audience import GM_ONLY, Audience
from app.rules.core.terms import NO_TERMS, Words, words_in
from app.rules.core.values import MAX_LIST, MOST_ATTACKS, Count, Json, Line, Name, Paragraph, Value, check_maximum
from app.rules.dice import DiceText
from app.rules.stress.terms import MOST_SLOTS, SLOTS, AbilityName, Capacity, HarmKind, Protection, Score
from app.rules.table.deadlines import Timed
from app.rules.table.effects.attacks import AttackEffects
from app.rules.table.figures import Figure
from app.rules.table.inventory import Bearer, Holds, Thing, ThingFields

Status = Literal["ok", "critical", "retired"]
ItemKind = Literal["gear", "fatigue", "fallout", "purse"]


class Attack(AttackEffects, Value):
    name: Name
    dice: DiceText = "d6"
    stress: bool = False  # it deals stress, not damage
    blast: bool = False
    ability: Annotated[AbilityName | None, Field(description="It bypasses HP, and comes off this.")] = None
    save: Annotated[AbilityName | None, Field(description="Whoever is hit makes this save.")] = None

    def effects(self, words: Words) -> list[str]:
        ability = f"straight to {words[self.ability]}" if self.ability else ""
        save = f"{words[self.save]} save" + (f" or {self.save_or}" if self.save_or else "") if self.save else ""
        return list(filter(None, ["ignores protection" * self.pierce, ability, save]))

    @property
    def deals(self) -> HarmKind:
        return "stress" if self.stress else "damage"

    def __str__(self) -> str:
        return self.in_words(NO_TERMS)

    def in_words(self, words: Words) -> str:
        mental = f" to {words.ctrl}" if "stress" in words.unused else " stress"
        plain = f"{self.name} {self.dice}{mental if self.stress else ''}{' blast' if self.blast else ''}"
        return ", ".join([plain, *self.effects(words)])


class Weapon(Attack):
    """An attack that someone has to hand."""

    item: str | None = None  # what a character must still be carrying to make it


UNARMED = Weapon(name="Unarmed", dice="d4")


class ItemFields(ThingFields):
    slots: Annotated[Count, Field(le=MOST_SLOTS, description="1, or 2 if bulky, or 0 for a trifle.")] = 1
    dice: Annotated[DiceText | None, Field(description="Makes it a weapon.")] = None
    stress: bool = False
    blast: bool = False
    armor: Score = 0
    stability: Score = 0
    contents: Annotated[Line, Field(description="Makes it a bundle: the small things that share its slot.")] = ""
    pierce: Annotated[bool, Field(description="Its attacks ignore armor and stability.")] = False
    is_worn: Annotated[bool, Field(description="Without it, its armor and stability do not count.")] = True


class Item(ItemFields, Thing, frozen=True):
    kind: ItemKind = "gear"

    @property
    def load(self) -> int:
        return self.slots

    @property
    def detail(self) -> str:
        size = {0: "no slot", 1: "", 2: "bulky"}.get(self.slots, f"{self.slots} slots")
        protection = [f"{name} {points}" for name in ("armor", "stability") if (points := getattr(self, name))]
        return ", ".join(filter(None, [self.dice, *protection, self.uses_in_words, size]))

    @property
    def weapon(self) -> Weapon | None:
        if self.dice is None:
            return None
        return Weapon(
            name=self.name, dice=self.dice, stress=self.stress, blast=self.blast, pierce=self.pierce, item=self.id
        )


class Deprivation(Value):
    since: int  # a minute of the campaign clock
    fatigue_gained: int = 0
    is_by_scar: bool = False  # and by nothing else, such as hunger


class ScarFields(Value):
    row: Annotated[int, Field(ge=1, le=12)]  # of the table: the HP that the blow took
    name: Name
    is_open: bool = False  # its gain is still to come


class Scar(ScarFields):
    id: str


Scars = Annotated[tuple[Scar, ...], Field(max_length=MAX_LIST)]


class Fighter(Figure):
    """What saves and harm need to know of a character or a foe."""

    abilities: Mapping[AbilityName, Score]
    hp: Count
    max_hp: Count
    armor: Score = 0  # its own, before items
    stability: Score = 0

    @model_validator(mode="after")
    def _hp_within_maximum(self, info: ValidationInfo) -> Self:
        check_maximum(words_in(info).hp, self.hp, self.max_hp)
        return self

    @property
    def plan_readers(self) -> Audience:
        """Who may know what it has declared."""
        return self.audience if self.with_party else GM_ONLY

    @property
    def standing(self) -> bool:
        """Able to act."""
        return not self.out_of_play

    @property
    def hp_now(self) -> int:
        """The HP that count, and that every screen shows."""
        return self.hp

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return (UNARMED,)

    @property
    def ability_damage(self) -> dict[AbilityName, int]:
        """The points lost from each ability that has lost any."""
        return {}

    @property
    def needs_treatment(self) -> bool:
        return False

    @property
    def named_values(self) -> dict[str, int]:
        armor = self.protection("armor")
        stability = self.protection("stability")
        return dict(self.abilities.items(), hp=self.hp_now, armor=armor, stability=stability)

    def lose(self, ability: AbilityName, points: int) -> None:
        self.abilities = {**self.abilities, ability: self.abilities[ability] - points}

    def protection(self, kind: Protection) -> int:
        return self.armor if kind == "armor" else self.stability


class Character(Fighter, Timed):
    kind: ClassVar[str] = "character"
    forced_saves: ClassVar[tuple[str, ...]] = ("critical_damage",)
    usable_lists: ClassVar[tuple[str, ...]] = ("powers", "items")

    background: Line = ""
    max_abilities: Mapping[AbilityName, Score]
    may_swap: bool = False  # newly rolled, and the one swap is neither used nor declined
    capacity: Capacity = SLOTS
    items: Annotated[tuple[Item, ...], Field(max_length=MAX_LIST)] = ()
    deprivation: Deprivation | None = None
    status: Status = "ok"
    fate: Line = ""
    scars: Scars = ()

    @model_validator(mode="after")
    def _within_limits(self, info: ValidationInfo) -> Self:
        for ability, score in self.abilities.items():
            check_maximum(words_in(info)[ability], score, self.max_abilities[ability])
        if self.slots_used > self.capacity:
            raise ValueError(f"{self.name} cannot carry {self.slots_used} slots’ worth in {self.capacity} slots.")
        return self

    @property
    def callings(self) -> tuple[str, ...]:
        return (self.background,)

    @property
    def out_of_play(self) -> bool:
        return self.status == "retired"

    @property
    def standing(self) -> bool:
        return self.status == "ok" and 0 not in self.abilities.values()

    @property
    def can_act(self) -> bool:
        return self.standing

    @property
    def is_fatal(self) -> bool:
        return self.status == "critical"

    @property
    def slots_used(self) -> int:
        return sum(item.slots for item in self.items)

    @property
    def slots_free(self) -> int:
        return self.capacity - self.slots_used

    @property
    def hp_now(self) -> int:
        return self.hp if self.slots_free else 0

    @property
    def ability_damage(self) -> dict[AbilityName, int]:
        return {a: lost for a, score in self.abilities.items() if (lost := self.max_abilities[a] - score)}

    @property
    def needs_treatment(self) -> bool:
        return self.status == "critical"

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        weapons = (item.weapon for item in self.items if item.uses != 0)
        return (*filter(None, weapons), UNARMED)

    @property
    def mishap(self) -> str | None:
        return {"ok": None, "critical": "critical damage", "retired": "retired"}[self.status]

    def miss(self, minutes: int) -> None:
        if self.deprivation:
            self.deprivation = self.deprivation.model_copy(update={"since": self.deprivation.since + minutes})

    def as_told(self, settled: Mapping[str, Any]) -> Json:
        return dict(settled)

    def protection_sources(self, kind: Protection) -> list[tuple[str, int]]:
        worn = ((item.name, getattr(item, kind)) for item in self.items if item.is_worn)
        sources = [("Own", super().protection(kind)), *worn]
        return [(name, points) for name, points in sources if points]

    def protection(self, kind: Protection) -> int:
        return sum(points for _, points in self.protection_sources(kind))


class Foe(Fighter, Bearer):
    kind: ClassVar[str] = "foe"

    attacks: Annotated[tuple[Attack, ...], Field(max_length=MOST_ATTACKS)] = ()
    special: Paragraph = ""
    defeated: bool = False  # it failed a save; 0 HP alone does not stop it
    got_away: bool = False  # so it is `defeated`, and yet has not fallen
    lacks: tuple[AbilityName, ...] = ()  # abilities in which it had 0 from the start, as the mindless do
    detachment: bool = False  # many who fight as one
    unhurt: Mapping[AbilityName, Score] = {}  # what each ability that has been harmed was before, and can heal to
    things: Annotated[tuple[Item, ...], Field(max_length=MAX_LIST)] = ()
    capacity: Holds = SLOTS

    @property
    def out_of_play(self) -> bool:
        return self.defeated or any(score == 0 and name not in self.lacks for name, score in self.abilities.items())

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        attacks = (Weapon(**vars(attack) | {"blast": attack.blast or self.detachment}) for attack in self.attacks)
        carried = filter(None, (item.weapon for item in self.things if item.uses != 0))
        return (*attacks, *carried, UNARMED.model_copy(update={"blast": True}) if self.detachment else UNARMED)

    @property
    def ability_damage(self) -> dict[AbilityName, int]:
        return {a: lost for a, score in self.abilities.items() if (lost := self.unhurt.get(a, 0) - score) > 0}

    @property
    def is_dead(self) -> bool:
        return self.abilities["str"] == 0 and "str" not in self.lacks

    @property
    def needs_treatment(self) -> bool:
        return self.with_party and self.defeated and not self.is_dead

    def lose(self, ability: AbilityName, points: int) -> None:
        if ability not in self.ability_damage:
            self.unhurt = {**self.unhurt, ability: self.abilities[ability]}
        super().lose(ability, points)

    def protection(self, kind: Protection) -> int:
        worn: int = sum(getattr(item, kind) for item in self.things if item.is_worn)
        return super().protection(kind) + worn

    def stand_in(self) -> "Foe":
        seen: Json = {"id": self.id, "name": self.name, "hidden": self.hidden, "defeated": self.out_of_play}
        # So many HP that one pool never spares it the next.
        return Foe(**seen, abilities=dict.fromkeys(self.abilities, 1), hp=9_999, max_hp=9_999)
