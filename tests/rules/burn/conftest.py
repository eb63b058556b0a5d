import pytest


@pytest.fixture
def rules():
    return "burn"


@pytest.fixture
def isa(ann):
    """Ann's character, with the starter deck and a hand of five."""
    return ann.character("Isa", base={"agility": 4, "might": 2, "wits": 1})
