"""Tableside's own ready-made characters, and the makings of random ones. The rest is in packs/stress.json."""

from app.rules.core.values import Json

READY_MADE: list[Json] = [
    {
        "name": "Marit Osei",
        "background": "Night-shift paramedic",
        "abilities": {"str": 10, "dex": 11, "ctrl": 14},
        "hp": 4,
        "gear": ["Crowbar", "First-aid kit", "Flashlight", "Family photograph"],
    },
    {
        "name": "Dov Halloran",
        "background": "Demolition foreman",
        "abilities": {"str": 15, "dex": 9, "ctrl": 9},
        "hp": 5,
        "gear": ["Fire axe", "Motorcycle jacket", "Petrol bomb", "Climbing rope"],
    },
    {
        "name": "Juniper Tan",
        "background": "Photographer of empty buildings",
        "abilities": {"str": 8, "dex": 15, "ctrl": 11},
        "hp": 4,
        "gear": ["Kitchen knife", "Instant camera", "Burglar’s roll", "Road flares", "House keys"],
    },
    {
        "name": "Ambrose Quill",
        "background": "Former hospital chaplain",
        "abilities": {"str": 9, "dex": 10, "ctrl": 16},
        "hp": 3,
        "gear": ["Revolver", "Iron handbell", "Worn rosary", "Pocket kit"],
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
