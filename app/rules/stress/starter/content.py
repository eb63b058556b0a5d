"""Tableside's own ready-made characters, and the makings of random ones. The rest is in packs/stress.json."""

from app.rules.core.values import Json
from app.rules.table.files.starter import by_name
from app.rules.table.usage import Power, Step, Usage

READY_MADE: list[Json] = [
    {
        "name": "Marit Osei",
        "background": "Night-shift paramedic",
        "abilities": {"str": 10, "dex": 11, "ctrl": 14},
        "hp": 4,
        "gear": ["Crowbar", "First-aid kit", "Flashlight", "Family photograph", "Tinned food"],
    },
    {
        "name": "Dov Halloran",
        "background": "Demolition foreman",
        "abilities": {"str": 15, "dex": 9, "ctrl": 9},
        "hp": 5,
        "gear": ["Fire axe", "Motorcycle jacket", "Petrol bomb", "Climbing rope", "Tinned food"],
    },
    {
        "name": "Juniper Tan",
        "background": "Photographer of empty buildings",
        "abilities": {"str": 8, "dex": 15, "ctrl": 11},
        "hp": 4,
        "gear": ["Kitchen knife", "Instant camera", "Burglar’s roll", "Road flares", "House keys", "Tinned food"],
    },
    {
        "name": "Ambrose Quill",
        "background": "Former hospital chaplain",
        "abilities": {"str": 9, "dex": 10, "ctrl": 16},
        "hp": 3,
        "gear": ["Revolver", "Iron handbell", "Worn rosary", "Pocket kit", "Tinned food"],
    },
]

GIVEN_NAMES = (
    "Alba",
    "Caspar",
    "Delphine",
    "Emeka",
    "Hester",
    "Ilya",
    "Lorna",
    "Mateo",
    "Noor",
    "Rufus",
    "Suki",
    "Wren",
)
FAMILY_NAMES = ("Achterberg", "Bellweather", "Crane", "Dacosta", "Fenn", "Iwu", "Kessler", "Marsh", "Rahimi", "Voss")
BACKGROUNDS = (
    "Bus driver on the last route",
    "County archivist",
    "Ferry mechanic",
    "Insurance assessor",
    "Late-night radio host",
    "Locksmith",
    "Mortuary assistant",
    "Motel clerk",
    "Substitute teacher",
    "Water-board surveyor",
)

_PRICES = {
    "Kitchen knife": 10, "Crowbar": 20, "Pair of hatchets": 50, "Fire axe": 60, "Revolver": 400, "Shotgun": 450,
    "Petrol bomb": 10, "Iron handbell": 35, "Motorcycle jacket": 150, "Riot vest": 600, "Worn rosary": 5,
    "Flashlight": 15, "First-aid kit": 40, "Road flares": 15, "Tinned food": 6, "Climbing rope": 60,
    "Instant camera": 80, "Bolt cutters": 35, "Pocket kit": 8, "Burglar’s roll": 45,
}  # fmt: skip


def _unless_saved(ability: str, condition: str) -> Usage:
    return Usage(steps=(Step(do="save", ability=ability), Step(do="condition", name=condition, if_failed=True)))


ADDITIONS = by_name(
    price=_PRICES,
    max_uses={"Revolver": 6, "Shotgun": 4, "Instant camera": 8},
    use={"First-aid kit": Usage(steps=(Step(do="restore", amount="d4", ability="str"),), most_targets="1")},
    powers={
        "Wellness coach": (Power(name="Say what you told nobody", use=_unless_saved("ctrl", "Shaken")),),
        "Roadside stag": (Power(name="Full beam", text="Anyone facing it.", use=_unless_saved("dex", "Dazzled")),),
    },
    pierce={"Spores": True},
    is_used_up={"Petrol bomb": True},
    on_critical={
        "Blind grip": "It drags them one room nearer the reservoir.",
        "Instruments": "It removes something small, and keeps it.",
    },
)
