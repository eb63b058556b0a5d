"""Stress & Fallout as older versions stored it."""

from collections.abc import Iterator

from app.rules.core.upgrades import Stored, Upgrade, without


def _death_has_the_shared_deadline(character: Stored) -> Iterator[Stored]:
    old = character.fields
    yield character._replace(fields=without(old, "dies_at") | {"until": old.get("dies_at")})


def _scars_get_ids(character: Stored) -> Iterator[Stored]:
    """Their places, by which they used to be named."""
    scars = [{"id": str(place), **scar} for place, scar in enumerate(character.fields.get("scars", ()))]
    yield character._replace(fields=character.fields | {"scars": scars}) if scars else character


def _names_become_effects(condition: Stored) -> Iterator[Stored]:
    """The rules read a few names. Those conditions go on doing what they did, and the fleeing now get away."""
    name = condition.fields.get("name", "").casefold()
    if name in ("asleep", "fleeing", "paralysed", "paralyzed", "petrified", "unconscious"):
        traits = ["holds_back", "flees"] if name == "fleeing" else ["holds_back"]
        effects = {"traits": traits, "ends_on_harm": name == "asleep"}
        condition = condition._replace(fields=condition.fields | {"effects": effects})
    yield condition


UPGRADES = (
    Upgrade(3, kind="character", document=_death_has_the_shared_deadline),
    Upgrade(3, kind="character", document=_scars_get_ids),
    Upgrade(3, kind="condition", document=_names_become_effects),
)
