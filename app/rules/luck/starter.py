"""Tableside's own ready-made characters, and the makings of random ones. The rest is in packs/luck.json."""

from app.rules.core.values import Json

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
