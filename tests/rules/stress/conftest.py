import pytest

TENS = {"str": 10, "dex": 10, "ctrl": 10}


@pytest.fixture
def rules():
    return "stress"


@pytest.fixture
def hero(gm):
    """Makes a character with nothing left to the dice: 10 in each ability and 4 HP, unless told otherwise."""

    def make(name="Marit", player=None, abilities=None, **sheet):
        return (player or gm).character(name, **{"hp": 4, **sheet}, abilities=TENS | (abilities or {}))

    return make


@pytest.fixture
def attack():
    """One attacker's attack with one weapon."""

    def make(person, by, weapon, *targets, impaired=False, enhanced=False, **rest):
        swing = {"by": by, "weapon": weapon, "impaired": impaired, "enhanced": enhanced}
        return person.do("attack", attacks=[swing], targets=targets, **rest)

    return make
