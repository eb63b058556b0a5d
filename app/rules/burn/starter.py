"""Cards and characters for a first evening. The rules come with none, so these are Tableside's own.

Each attribute leads three plain cards and three Skills. The same six strips are turned through the five
attributes, so the deck favours none. A plain card's strip adds up to +1 and a Skill's to 0.
"""

from app.rules.burn.catalogue import DesignFields, LevelFields
from app.rules.burn.terms import ATTRIBUTES, AttributeName, Scores, all_five
from app.rules.core.values import Value

# The leading attribute first, then the others in their order on the sheet, wrapping round.
_PLAIN_STRIPS = ((3, -1, -2, 0, 1), (2, 2, -1, -1, -1), (2, 0, 1, -1, -1))
_SKILL_STRIPS = ((2, -1, 0, -1, 0), (1, -1, 1, 0, -1), (1, 0, -1, 1, -1))

_PLAIN: dict[AttributeName, dict[str, str]] = {
    "might": {
        "Red Mist": "Smash something that is not built to take it.",
        "Headlong": "Barge past whoever is in the way.",
        "Leverage": "Find something nearby that will do as a crowbar.",
    },
    "agility": {
        "No Looking Down": "Drop from a height and land on your feet.",
        "Quick Study": "Copy a movement that you have just watched.",
        "Showing Off": "Every eye in the room follows your hands.",
    },
    "wits": {
        "Cold Logic": "The GM rules out one of your theories.",
        "Silver Tongue": "Have the last word, and be remembered for it.",
        "Old Footnote": "Recall where you could read more about this.",
    },
    "presence": {
        "Grand Entrance": "Arrive in the scene at just the right moment.",
        "True Believer": "Nobody here doubts that you mean it.",
        "Loom": "A bystander decides to be somewhere else.",
    },
    "essence": {
        "Open the Door": "Every flame nearby leans towards you.",
        "Second Wind": "Shrug off cold, hunger or a sleepless night.",
        "Premonition": "Be already moving when the trouble starts.",
    },
}

_SKILLS: dict[AttributeName, dict[str, str]] = {
    "might": {
        "Hammer Blow": "Deal {might + 1} harm to a foe within reach.\nMight 6+: it is knocked down.",
        "Hold the Line": "Hold off up to {might + 1} foes for a round.\nPresence 3+: a friend draws a card.",
        "Heave": "Lift or throw as much as {might} people could.\nMight 5+: and do it without a sound.",
    },
    "agility": {
        "Flurry": "Share {agility + 1} harm among foes within reach.\nAgility 6+: then slip out of reach.",
        "Light Fingers": "Lift or plant one small thing.\nAgility 4+: it is not missed until the scene ends.",
        "Show the Way": "Climb or leap, and bring {agility - 1} others along.\nWits 3+: nobody can follow you.",
    },
    "wits": {
        "Weak Spot": "The next harm dealt to a foe is {wits} greater.\nWits 6+: so is the harm after that.",
        "Read the Room": "Ask up to {wits + 1} yes-or-no questions about this place.\nWits 5+: and one of any kind.",
        "Planned for This": "Produce an ordinary item that you packed earlier.\nWits 4+: draw a card.",
    },
    "presence": {
        "Stand Down": "Up to {presence} lesser foes hesitate for a round.\nPresence 6+: they surrender.",
        "Rally": "Up to {presence} friends each draw a card.\nPresence 5+: so do you.",
        "Friend of a Friend": "Someone here has heard well of you.\nPresence 4+: and owes you a small favour.",
    },
    "essence": {
        "Witchfire": "Deal {essence} harm to a foe that you can see.\nEssence 6+: and as much to one beside it.",
        "Mend": "End one Burn on someone you touch.\nEssence 5+: or remove a modifier that came from a wound.",
        "Ward": "Draw a circle that shelters {essence + 1} people for a round.\nMight 3+: it holds for two.",
    },
}


def _turned(strip: tuple[int, ...], lead: AttributeName) -> Scores:
    at = ATTRIBUTES.index(lead)
    return dict(zip(ATTRIBUTES[at:] + ATTRIBUTES[:at], strip, strict=True))


CARDS = tuple(
    DesignFields(name=name, skill=skill, text=text, burn=_turned(strip, lead), stock="starter")
    for lead in ATTRIBUTES
    for skill, cards, strips in ((False, _PLAIN, _PLAIN_STRIPS), (True, _SKILLS, _SKILL_STRIPS))
    for (name, text), strip in zip(cards[lead].items(), strips, strict=True)
)

_LEVELS: dict[AttributeName, tuple[str, str]] = {
    "might": ("Bulwark", "Once a scene, face a Challenge in place of a friend within reach."),
    "agility": ("Outrider", "When a fight begins, choose your own place in the order."),
    "wits": ("Archivist", "Once a scene, Discard a card to have the GM tell you a hidden target."),
    "presence": ("Herald", "Once a scene, when you meet a Presence Challenge, a friend draws a card."),
    "essence": ("Emberkeeper", "Once a scene, end one of your own Burns."),
}
LEVEL_CARDS = tuple(LevelFields(name=name, xp=5, modifiers={a: 1}, text=text) for a, (name, text) in _LEVELS.items())


class ReadyMade(Value):
    name: str
    about: str
    base: Scores


READY_MADE = tuple(
    ReadyMade(name=name, about=about, base=all_five(dict(zip(ATTRIBUTES, levels, strict=True))))
    for name, about, levels in (
        ("Brannoch Tull", "A ferryman who once fought for pay", (4, 1, 0, 2, 1)),
        ("Isa Quill", "A rooftop courier who reads the letters", (0, 3, 3, 2, 0)),
        ("Odile Marsh", "A disgraced judge with a long memory", (1, 1, 3, 3, 1)),
        ("Wren Ashby", "A lamplighter who talks to the flames", (0, 2, 1, 1, 4)),
    )
)

GIVEN_NAMES = ("Ansa", "Corin", "Dagny", "Emeric", "Hale", "Ilse", "Joss", "Maren", "Perrin", "Sabine", "Tam", "Yara")
BYNAMES = ("Ashdown", "Cinder", "Fallow", "Harrow", "Kestrel", "Lark", "Rook", "Sallow", "Tinder", "Vane")
