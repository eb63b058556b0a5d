"""Starter content for modern-day play. The rulebook has none, so this is Tableside's own."""

from app.rules.core.values import Json

CLASSES: list[Json] = [
    {
        "name": "Bruiser",
        "text": "You stand in doorways so that other people don’t have to.",
        "abilities": {"str": 1, "pre": -1},
        "hp": 3,
        "luck": 1,
        "tags": [
            {
                "name": "Built Like a Wall",
                "text": "Doors, crates and drunks move when you ask.",
                "advantage_on": ["force"],
            }
        ],
        "powers": [
            {"name": "Still Standing", "text": "You have been knocked down by experts.", "advantage_on": ["broken"]},
            {
                "name": "First Swing",
                "text": "You know a fight has started before it has.",
                "advantage_on": ["initiative"],
            },
            {"name": "Iron Stomach", "text": "Cold, pain and bad whisky barely register.", "advantage_on": ["grit"]},
            {"name": "Get Behind Me", "text": "Once a fight, defend in place of someone within reach."},
        ],
    },
    {
        "name": "Sleuth",
        "text": "You notice the one thing in the room that has been dusted.",
        "abilities": {"pre": 1, "str": -1},
        "luck": 2,
        "tags": [{"name": "Knows a Clerk", "text": "Given an afternoon, you can see any public record."}],
        "powers": [
            {"name": "Second Look", "text": "Nothing stays hidden from you for long.", "advantage_on": ["notice"]},
            {"name": "Seen Worse", "text": "You keep the photographs in a drawer.", "advantage_on": ["freeze"]},
            {"name": "One More Thing", "text": "Once a session, ask the GM whether someone has just lied."},
            {"name": "Hunch", "text": "Once a session, ask the GM which lead is the most dangerous."},
        ],
    },
    {
        "name": "Grifter",
        "text": "Three names, two phones and no fixed address.",
        "abilities": {"agi": 1, "tgh": -1},
        "luck": 4,
        "tags": [{"name": "Forgettable", "text": "Witnesses never agree on what you looked like."}],
        "powers": [
            {"name": "Honest Face", "text": "People want to believe you.", "advantage_on": ["talk"]},
            {"name": "Back Way Out", "text": "You counted the exits as you came in.", "advantage_on": ["initiative"]},
            {"name": "Had It All Along", "text": "Once a session, produce a small, cheap item from a pocket."},
            {"name": "Old Friend", "text": "Once a session, name someone nearby who owes you, or whom you owe."},
        ],
    },
    {
        "name": "Responder",
        "text": "You run toward the noise, and bring a bag.",
        "abilities": {"tgh": 1, "agi": -1},
        "hp": 1,
        "luck": 2,
        "tags": [{"name": "Waved Through", "text": "People at a cordon assume that you belong inside it."}],
        "powers": [
            {"name": "Steady Hands", "text": "You have done this in a moving van.", "advantage_on": ["treatment"]},
            {"name": "Night Shift", "text": "Horror can wait until the job is done.", "advantage_on": ["nerve"]},
            {"name": "Patch Up", "text": "Once a day, spend ten minutes to heal someone for d4."},
            {"name": "Look at Me", "text": "Spend your action to end the Freeze of someone who can hear you."},
        ],
    },
]

_MELEE = {
    "Knife": "d4",
    "Baton": "d4",
    "Crowbar": "d6",
    "Baseball bat": "d6",
    "Machete": "d6",
    "Fire axe": "d8",
}
_RANGED = {"Pocket pistol": "d4", "Revolver": "d6", "Crossbow": "d6", "Shotgun": "d8", "Hunting rifle": "d10"}
_ARMOR = {"Leather jacket": 1, "Stab vest": 2, "Tactical armor": 3}
_GEAR = (
    "Binoculars", "Burner phone", "Camera", "Duct tape", "First aid kit", "Flashlight", "Handcuffs",
    "Lockpicks", "Rope", "Toolbox", "Two-way radios", "Water and rations",
)  # fmt: skip

EQUIPMENT: list[Json] = [
    *({"name": name, "category": "melee", "dice": dice} for name, dice in _MELEE.items()),
    *({"name": name, "category": "ranged", "dice": dice} for name, dice in _RANGED.items()),
    *({"name": name, "category": "armor", "step": step} for name, step in _ARMOR.items()),
    {"name": "Riot shield", "category": "shield"},
    *({"name": name} for name in _GEAR),
]

GIVEN_NAMES = (
    "Ada", "Anselm", "Bao", "Carmen", "Dmitri", "Edie", "Farid", "Gus", "Hana", "Idris", "Joan", "Kofi",
    "Lucía", "Mirek", "Noor", "Otis", "Priya", "Ruth", "Sunny", "Teo", "Uma", "Walt", "Yuki", "Zora",
)  # fmt: skip
FAMILY_NAMES = (
    "Abara", "Bellamy", "Castellan", "Dunne", "Eze", "Farrow", "Greaves", "Haddad", "Ishikawa", "Jessop",
    "Kowal", "Lindqvist", "Marsh", "Nakamura", "Oyelaran", "Pike", "Quill", "Rourke", "Sandoval", "Tran",
)  # fmt: skip
PROFESSIONS = (
    ("Mechanic", "broad"), ("Reporter", "broad"), ("Electrician", "broad"), ("Paramedic", "narrow"),
    ("Locksmith", "narrow"), ("Radio engineer", "narrow"), ("Chemist", "narrow"), ("Pathologist", "surgical"),
    ("Safecracker", "surgical"), ("Demolition foreman", "surgical"),
)  # fmt: skip

READY_MADE: list[Json] = [
    {
        "name": "Marguerite Voss",
        "class_name": "Sleuth",
        "power": "Second Look",
        "abilities": {"str": 0, "agi": 1, "pre": 1, "tgh": 0},
        "skills": {"notice": 1, "shoot": 1, "talk": 1},
        "profession": {"name": "Reporter", "lane": "broad"},
        "equipment": ["Revolver", "Leather jacket", "Camera", "Flashlight"],
    },
    {
        "name": "Big Tom Adeyemi",
        "class_name": "Bruiser",
        "power": "Still Standing",
        "abilities": {"str": 2, "agi": -1, "pre": 0, "tgh": 1},
        "skills": {"fight": 2, "grit": 1},
        "profession": {"name": "Mechanic", "lane": "broad"},
        "equipment": ["Fire axe", "Stab vest", "Toolbox", "Rope"],
    },
    {
        "name": "Lark Delacroix",
        "class_name": "Grifter",
        "power": "Honest Face",
        "abilities": {"str": -1, "agi": 1, "pre": 2, "tgh": 0},
        "skills": {"talk": 2, "move": 1},
        "profession": {"name": "Safecracker", "lane": "surgical"},
        "equipment": ["Pocket pistol", "Knife", "Lockpicks", "Burner phone"],
    },
    {
        "name": "Inés Calloway",
        "class_name": "Responder",
        "power": "Steady Hands",
        "abilities": {"str": 0, "agi": 1, "pre": 1, "tgh": 0},
        "skills": {"nerve": 1, "notice": 1, "fight": 1},
        "profession": {"name": "Paramedic", "lane": "narrow"},
        "equipment": ["Crowbar", "Leather jacket", "First aid kit", "Two-way radios"],
    },
]
