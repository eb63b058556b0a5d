"""Starter content for present-day horror. The rulebook has none, so this is Tableside's own."""

from app.rules.core.values import Json

GEAR: list[Json] = [
    {"name": "Kitchen knife", "dice": "d6"},
    {"name": "Crowbar", "dice": "d6", "text": "Opens most things that were meant to stay shut."},
    {"name": "Pair of hatchets", "dice": "d6+d6", "slots": 2},
    {"name": "Fire axe", "dice": "d8", "slots": 2},
    {"name": "Revolver", "dice": "d8", "uses": 6},
    {"name": "Shotgun", "dice": "d8", "blast": True, "slots": 2, "uses": 4},
    {"name": "Petrol bomb", "dice": "d10", "blast": True, "uses": 1},
    {"name": "Iron handbell", "dice": "d6", "stress": True, "text": "Some things cannot bear the note."},
    {"name": "Motorcycle jacket", "armor": 1},
    {"name": "Riot vest", "armor": 2, "slots": 2},
    {"name": "Family photograph", "stability": 1, "text": "Everyone in it is still who they were."},
    {"name": "Worn rosary", "stability": 1},
    {"name": "Flashlight"},
    {"name": "First-aid kit", "uses": 3},
    {"name": "Road flares", "uses": 3},
    {"name": "Tinned food", "uses": 3},
    {"name": "Climbing rope"},
    {"name": "Instant camera", "uses": 8},
    {"name": "Bolt cutters", "slots": 2},
    {"name": "Pocket kit", "contents": "matches, chalk, twine, a mirror"},
    {"name": "Burglar’s roll", "contents": "picks, shims, putty, thin gloves"},
    {"name": "House keys", "slots": 0},
]

FALLOUT = {
    "The Count": "You count the people in every room. Sometimes there is one too many.",
    "Late Reflection": "Mirrors show you half a second behind.",
    "Salt Hunger": "Nothing tastes of anything until it is white with salt.",
    "The Hum": "A low note follows you, and rises near cellars and wells.",
    "Borrowed Hand": "Your writing is someone else’s now. It adds postscripts.",
    "Open Doors": "You cannot sleep with a door closed anywhere in the building.",
    "Cold Spot": "Your breath fogs indoors, and candles lean away from you.",
    "Missing Hour": "Each day has an hour that you cannot account for. Your shoes are wet afterwards.",
    "Wrong Name": "Strangers greet you warmly by a name that is not yours. It is always the same name.",
    "Dogs Know": "Animals will not turn their backs on you.",
    "Second Pulse": "Something in your wrist keeps its own time.",
    "Static": "Radios lose their station as you pass, and find a voice reading numbers.",
    "The Tremor": "Your hands shake, except when you are about to do harm.",
    "Blank Faces": "You know your friends by their coats and voices. Their faces will not stay put.",
    "Night Walker": "You wake standing up, always facing the same point of the compass.",
    "An Extra Tooth": "It came in overnight. It aches when someone lies to you.",
    "Moth Light": "Moths settle on you as they would on a lamp.",
    "Another Childhood": "You remember a house that you never lived in, and you miss it.",
    "Blurred": "Every photograph of you is out of focus, even the old ones.",
    "The Appointment": "You know a date and an address. You do not know what happens there.",
}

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
