import pytest

from app.rules.text.withholding import withheld


@pytest.mark.parametrize("field", ["name", "text"])
@pytest.mark.parametrize(
    "secret",
    [
        "%%cursed%%",
        "<!-- cursed -->",
        '<span class="secret">cursed</span>',
        '<SPAN CLASS="secret">cursed</SPAN>',
        "<span\thidden>cursed</span>",
        '<span STYLE="display: none">cursed</span>',
    ],
)
def test_a_secret_is_withheld_from_a_thing_however_it_is_written(field, secret):
    assert withheld({field: f"A ring {secret}"}) == {field: "A ring"}


def test_words_that_only_look_like_the_start_of_a_secret_stay():
    thing = {"name": "A hidden door, <3 feet", "text": "Works on a roll < 4, or for a <b>class</b> = thief."}
    assert withheld(thing) == thing
