"""Tableside's own ready-made characters, and the makings of random ones. The rest is in packs/luck.json."""

from app.rules.core.values import Json
from app.rules.table.files.starter import by_name
from app.rules.table.usage import LimitedUsage, Power, Step, Usage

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
        "equipment": ["Revolver", "Leather jacket", "Camera", "Flashlight", "Water and rations"],
    },
    {
        "name": "Big Tom Adeyemi",
        "class_name": "Bruiser",
        "power": "Still Standing",
        "abilities": {"str": 2, "agi": -1, "pre": 0, "tgh": 1},
        "skills": {"fight": 2, "grit": 1},
        "profession": {"name": "Mechanic", "lane": "broad"},
        "equipment": ["Fire axe", "Stab vest", "Toolbox", "Rope", "Water and rations"],
    },
    {
        "name": "Lark Delacroix",
        "class_name": "Grifter",
        "power": "Honest Face",
        "abilities": {"str": -1, "agi": 1, "pre": 2, "tgh": 0},
        "skills": {"talk": 2, "move": 1},
        "profession": {"name": "Safecracker", "lane": "surgical"},
        "equipment": ["Pocket pistol", "Knife", "Lockpicks", "Burner phone", "Water and rations"],
    },
    {
        "name": "Inés Calloway",
        "class_name": "Responder",
        "power": "Steady Hands",
        "abilities": {"str": 0, "agi": 1, "pre": 1, "tgh": 0},
        "skills": {"nerve": 1, "notice": 1, "fight": 1},
        "profession": {"name": "Paramedic", "lane": "narrow"},
        "equipment": ["Crowbar", "Leather jacket", "First aid kit", "Two-way radios", "Water and rations"],
    },
]

_PRICES = {
    "Knife": 20, "Baton": 25, "Crowbar": 20, "Baseball bat": 30, "Machete": 35, "Fire axe": 60, "Pocket pistol": 250,
    "Revolver": 400, "Crossbow": 300, "Shotgun": 450, "Hunting rifle": 700, "Leather jacket": 150, "Stab vest": 400,
    "Tactical armor": 1500, "Riot shield": 200, "Binoculars": 60, "Burner phone": 30, "Camera": 200, "Duct tape": 5,
    "First aid kit": 40, "Flashlight": 15, "Handcuffs": 30, "Lockpicks": 25, "Rope": 20, "Toolbox": 80,
    "Two-way radios": 70, "Water and rations": 10,
}  # fmt: skip
_SHOTS = {"Pocket pistol": 5, "Revolver": 6, "Crossbow": 1, "Shotgun": 2, "Hunting rifle": 4}
_ONCE_A_SESSION = LimitedUsage(uses=1, refill="session")
_USES = {
    "Patch Up": LimitedUsage(steps=(Step(do="heal", amount="d4"),), uses=1, refill="day", most_targets="1"),
    "Look at Me": Usage(steps=(Step(do="thaw"),), most_targets="1"),
    "Get Behind Me": LimitedUsage(uses=1, refill="scene"),
    "First aid kit": LimitedUsage(steps=(Step(do="heal", amount="d2"),), uses=3, most_targets="1"),
    **dict.fromkeys(("One More Thing", "Hunch", "Had It All Along", "Old Friend"), _ONCE_A_SESSION),
}
_FOES_POWERS = {
    "Guard dog": Power(
        name="Hold on",
        use=Usage(steps=(Step(do="test", ability="str"), Step(do="condition", name="Held", if_failed=True))),
    ),
    "Night watchman": Power(name="Radio for help", use=LimitedUsage(steps=(Step(do="roll", amount="d6"),), uses=1)),
    "Thing in the underpass": Power(name="Show its face", use=Usage(steps=(Step(do="freeze"),))),
}
ADDITIONS = by_name(
    price=_PRICES,
    max_uses=_SHOTS,
    use=_USES,
    powers={name: (power,) for name, power in _FOES_POWERS.items()},
    pierce={"Cold grip": True},
)
