import pytest

from app.rules.text.titles import title_from


@pytest.mark.parametrize(
    ("text", "heading", "title"),
    [
        ("## The ferry\n\nIt leaks.", "", "The ferry"),
        ("> **Wanted.** One bell, slightly wet.", "Bait", "Wanted"),
        ("> A broad woman nods. “I am Marta Vane.”", "Marta Vane", "Marta Vane"),
        ("> A broad woman nods. She is busy.", "Marta Vane", "A broad woman nods"),
        ("> A chest stands open.", "7. The mimic", "A chest stands open"),
        ("Dr. Ash is out. Call again.", "", "Dr. Ash is out"),
        ("One evening for five characters, who should bring a rope and a lamp.", "", "One evening for five characters"),
        ("- Socks\n- Apples", "", "Socks"),
        ("x" * 99, "", "x" * 47 + "…"),
        (f"![](picture:{'f' * 32})", "The mimic", "A picture"),
    ],
)
def test_a_title_says_nothing_that_its_passage_does_not(text, heading, title):
    assert title_from(text, heading) == title
