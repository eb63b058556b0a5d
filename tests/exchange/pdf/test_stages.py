"""Each stage of reading a PDF, on pages that are laid out by hand."""

import pytest

from app.exchange.pdf.bullets import mend_bullets
from app.exchange.pdf.columns import in_reading_order
from app.exchange.pdf.doubts import A_DRAWN_MAP, doubts_about
from app.exchange.pdf.grids import with_grids
from app.exchange.pdf.headings import mark_headings
from app.exchange.pdf.hyphens import run_together
from app.exchange.pdf.illustrations import worth_keeping
from app.exchange.pdf.keys import with_keyed_rooms
from app.exchange.pdf.layout import Block, Bookmark, Box, Illustration, Line, Page, Span, Style, text_of
from app.exchange.pdf.letters import Letter, lines_of, spelled
from app.exchange.pdf.margins import drop_running_heads, drop_tabs, front_pages, without_labels
from app.exchange.pdf.markdown import markdown_of
from app.exchange.pdf.paragraphs import blocks_of
from app.exchange.pdf.posters import is_a_poster
from app.exchange.pdf.rejoining import with_tables_rejoined
from app.exchange.pdf.rooms import with_rooms_whole

BODY = Style(10, "Serif")
PROSE = "Water drips from the vault, and pools between the flagstones where something pale has taken root."


def line(text, left=50, baseline=100, size=10):
    """A letter is half as wide as it is high. A word after * is bold, and | is a wide gap."""
    spans = []
    for word in text.split():
        if word != "|":
            style = Style(size, "Serif", word.startswith("*"))
            word = word.removeprefix("*")
            spans.append(Span(f"{word} ", style, left, left + len(word) * size / 2))
        left += (len(word) + 1) * size / 2
    return Line(spans, baseline)


def column(*texts, left=50, top=100):
    return [line(text, left, top + 12 * at) for at, text in enumerate(texts)]


def page(lines, number=1, **more):
    return Page(number, 600, 800, lines, **more)


def block(text, size=10):
    return Block("paragraph", 1, line(text, size=size).spans, [line(text, size=size)])


def texts(things):
    return [each.text for each in things]


def headings(blocks):
    return [each.text for each in blocks if each.kind == "heading"]


def test_ligatures_and_small_capitals_are_spelled_out():
    assert "".join(spelled(ord(sign)) for sign in "ﬂ\u200bᴀ\uf767") == "flag"
    letters = [Letter(sign, Style(8 if at else 10), 5 * at, 5 * at + 5, 100) for at, sign in enumerate("WELL")]
    assert texts(lines_of(letters)) == ["Well"]


@pytest.mark.parametrize(
    ("above", "below", "words", "joined"),
    [
        ("a dun-", "geon", set(), "a dungeon"),
        ("a half-", "elf", {"half-elf"}, "a half-elf"),
        ("iron-", "bound", {"iron", "bound"}, "iron-bound"),
        ("with-", "hold", {"with", "hold", "withhold"}, "withhold"),
        ("2-", "5 rats", set(), "2-5 rats"),
    ],
)
def test_a_hyphen_stays_only_where_it_belongs(above, below, words, joined):
    assert text_of(run_together(column(above, below), words)) == joined


def test_running_heads_and_page_numbers_go_and_a_room_on_each_page_stays():
    pages = [
        page(
            [line("The Mill", 50, 30), line(f"Room {it}", 50, 60), line(PROSE, 50, 300), line(f"{it + 8}", 50, 780)], it
        )
        for it in (1, 2, 3)
    ]
    drop_running_heads(pages, BODY)
    assert (texts(pages[1].lines), pages[1].label) == (["Room 2", PROSE], "10")


def test_the_numbers_of_a_map_are_kept_apart_from_the_text():
    sheet = page([line(PROSE), line("7", 300, 500)])
    assert (texts(without_labels(sheet, sheet.lines, BODY)), sheet.labels) == ([PROSE], ["7"])


def test_columns_are_read_in_turn_whatever_the_order_of_the_file():
    left, right = column("one of two", "two of two"), column("three", "four", left=300)
    title, foot = line(PROSE, baseline=60), line(PROSE.upper(), baseline=200)
    drawn = [foot, right[0], left[0], right[1], left[1], title]
    assert texts(in_reading_order(drawn)) == texts([title, *left, *right, foot])


def test_a_paragraph_goes_on_in_the_next_column_and_ends_at_a_short_line():
    lines = [*column("The stair winds down into", "the dark, and ends at a"), *column("door.", left=300)]
    lines += column("It is locked from the inside.", left=300, top=112)
    assert texts(blocks_of([(page(lines), lines)], set())) == [
        "The stair winds down into the dark, and ends at a door.",
        "It is locked from the inside.",
    ]


def test_two_stat_lines_are_never_one_paragraph():
    lines = column("*Rat 2 HP, 8 STR, bite (d4)", "*Bat 1 HP, 6 STR, bite (d4)")
    assert texts(blocks_of([(page(lines), lines)], set())) == texts(lines)


def test_a_table_is_whole_across_two_columns():
    lines = [*column("*d4 | *Smell", "1 | | Tar", "2 | | Fish"), *column("3 | Salt", left=300)]
    blocks = with_tables_rejoined(blocks_of([(page(lines), with_grids(lines))], set()))
    assert markdown_of(blocks) == "| d4 | Smell |\n| --- | --- |\n| 1 | Tar |\n| 2 | Fish |\n| 3 | Salt |\n"


def test_headings_are_known_by_size_weight_or_bookmark():
    blocks = [
        block("Cellars", 16),
        block(PROSE),
        block("*Well"),
        block(PROSE),
        block("Attic"),
        block("Dust"),
        block("*HP *3"),
    ]
    mark_headings([*blocks, block(PROSE)], [Bookmark("Attic", 1, 1)], BODY)
    assert headings(blocks) == ["Cellars", "Well", "Attic"]


@pytest.mark.parametrize(
    ("key", "title"),
    [
        ("*{} Damp cellar, dark.", "2. Damp cellar"),
        ("*{}. *Cellar.", "2. Cellar"),
        ("*Area *{}: *Cellar —", "Area 2. Cellar"),
        ("{}) OLD CELLAR", "2. OLD CELLAR"),
        ("*B{} *Cellar", "B2. Cellar"),
        ("*1.{} *Cellar", "1.2. Cellar"),
        ("*Area *1-{} *– *Cellar:", "Area 1-2. Cellar"),
        ("*030{} *Cellar", "Hex 0302. Cellar"),
    ],
)
def test_keyed_rooms_get_headings(key, title):
    blocks = [block(f"{key.format(number)} {PROSE}") for number in (1, 2, 3)]
    assert headings(with_keyed_rooms(blocks, BODY))[1] == title


def test_the_rows_of_a_table_and_a_foe_s_hp_are_not_rooms():
    rows = [block("Roll d4:"), *(block(f"*{number} {PROSE}") for number in (1, 2, 3, 4))]
    foes = [each for hp in (2, 3, 4) for each in (block(f"*{hp} *HP, bite"), block(PROSE))]
    assert headings(with_keyed_rooms(rows, BODY)) == headings(with_keyed_rooms(foes, BODY)) == []


def test_what_is_printed_is_not_taken_for_markup():
    written = markdown_of([block("# %% ![a](b) <i> and *bold, too")])
    assert written == "\\# %\\% !\\[a\\]\\(b) &lt;i> and **bold**, too\n"


def test_a_map_is_kept_and_a_background_and_an_ornament_are_not():
    background = Illustration(Box(0, 0, 600, 800), 0, (600, 800))
    plan = Illustration(Box(50, 300, 400, 600), 1, (700, 600))
    ornament = Illustration(Box(50, 700, 70, 720), 2, (80, 80))
    sheet = page([line(PROSE), line("7", 100, 400)], illustrations=[background, plan, ornament])
    assert [picture for _, picture in worth_keeping([sheet])] == [plan]


def test_a_room_s_letter_is_its_key_and_initials_are_not():
    def found(letters):
        return headings(with_keyed_rooms([block(f"*{letter}. *Cellar. {PROSE}") for letter in letters], BODY))

    assert found("ABC") == ["A. Cellar", "B. Cellar", "C. Cellar"]
    assert found("JKL") == []


def test_a_number_after_its_name_is_a_key_only_if_it_counts_from_one():
    def found(*numbers):
        return headings(with_keyed_rooms([block(f"*Rats *({number}). {PROSE}") for number in numbers], BODY))

    assert found(1, 2, 3, 4) == ["1. Rats", "2. Rats", "3. Rats", "4. Rats"]
    assert found(2, 3, 4, 5) == []


def test_a_list_in_a_room_and_spells_in_alphabetical_order_are_not_rooms():
    rooms = [block(f"*{number}. *Cell. {PROSE}") for number in range(1, 7)]
    rooms[4:4] = [block("Roll d4:"), *(block(f"*{number}. {PROSE}") for number in range(1, 5))]
    assert headings(with_keyed_rooms(rooms, BODY)) == [f"{number}. Cell" for number in range(1, 7)]
    spells = [block(f"*{number}. *{letter}ane. {PROSE}") for number, letter in enumerate("BCDFJLMPS", 1)]
    assert headings(with_keyed_rooms(spells, BODY)) == []


def test_a_foe_s_name_and_a_sidebar_do_not_end_their_room():
    blocks = [block("1. Well", 12), block("Eel", 14), block("3 HP, bite (d4)"), block("Tides", 14), block(PROSE)]
    blocks[3].is_boxed = blocks[4].is_boxed = True
    blocks += [block("2. Loft", 12), block(PROSE), block("Foes", 16), block("Rat", 14), block("2 HP, bite (d4)")]
    mark_headings(blocks, [], BODY)
    assert headings(with_rooms_whole(blocks)) == ["1. Well", "2. Loft", "Foes", "Rat"]


def test_columns_start_again_where_the_file_goes_back():
    lines = [*column("a1", "a2"), *column("a3", "a4", left=300), *column("b1", "b2", top=124)]
    lines += column("b3", "b4", left=300, top=124)
    assert texts(in_reading_order(lines)) == texts(lines)


def test_words_are_divided_by_their_gaps():
    def read(signs, step, space):
        lefts = [at * step + signs[:at].count(" ") * (space - step) for at in range(len(signs))]
        return texts(
            lines_of(Letter(it, BODY, at, at + 5, 100) for it, at in zip(signs, lefts, strict=True) if it != " ")
        )

    assert read("low tide", 5, 2) == ["low tide"]
    assert read("A bell", 5, 1) == ["A bell"]
    assert read("LOW TIDE", 9, 4) == ["LOW TIDE"]


def test_a_map_s_names_and_a_tab_at_the_edge_are_not_in_the_text():
    sheet = page([line(PROSE), line("Wine cellar", 300, 500, 7), line("To level 2", 200, 540, 7)])
    assert texts(without_labels(sheet, sheet.lines, BODY)) == [PROSE]
    pages = [page([], number, labels=["Cellars", f"Stair {number}"]) for number in (1, 2, 3)]
    drop_tabs(pages)
    assert pages[0].labels == ["Stair 1"]


def test_an_ornament_that_passes_for_a_letter_is_a_bullet():
    sheet = page([Line([Span("h ", Style(10, "Flowers")), *each.spans], 100) for each in column(*["Rope"] * 4)])
    mend_bullets([sheet])
    assert texts(sheet.lines) == ["• Rope"] * 4


def test_scattered_words_are_a_poster_and_columns_are_not():
    assert is_a_poster([line("A ladder", 20 + at * 115 % 530, 50 + 40 * at) for at in range(16)])
    assert not is_a_poster([each for at in range(4) for each in column(*["A ladder"] * 30, left=140 * at)])


def test_a_column_that_starts_under_a_picture_is_still_read_first():
    lines = [*column("a1", "a2", top=136), *column("b1", "b2", "b3", "b4", "b5", left=300), line(PROSE, baseline=300)]
    assert texts(in_reading_order(lines)) == texts(lines)


def test_a_short_heading_opens_its_column_under_a_title_that_is_centred():
    left = [line("1. Gate", baseline=104), *column("a" * 45, "b" * 45, top=120)]
    lines = [line("The title of the book", 240, 50), *left, line("c" * 45, 300, 100), line("d" * 45, 300, 132)]
    assert texts(in_reading_order(lines)) == texts(lines)


def test_columns_flow_round_a_box_that_lies_across_their_gutter():
    wide, narrow = "w" * 44, "n" * 20
    left = [line(f"{text}{at}", 50, 100 + 12 * at) for at, text in enumerate([wide, wide, narrow, wide, wide])]
    right = [line(f"{it.text}r", 410 if narrow in it.text else 290, it.baseline) for it in left]
    lines = [*left, *right, line("b" * 40, 180, 124)]
    assert texts(in_reading_order(lines)) == texts(lines)


def test_a_missing_room_is_a_doubt():
    blocks = with_keyed_rooms([block(f"*{number}. *Cell. {PROSE}") for number in (1, 2, 3, 5, 6)], BODY)
    [doubt] = doubts_about([], blocks)
    assert (doubt.page, "between “3. Cell” and “5. Cell”" in doubt.text) == (1, True)


def test_a_dropped_capital_opens_the_first_line_whenever_it_is_drawn():
    rows = {100: "ater drips", 112: "and pools"}
    letters = [Letter(it, BODY, 25 + 5 * at, 30 + 5 * at, y) for y, row in rows.items() for at, it in enumerate(row)]
    assert texts(lines_of([*letters, Letter("W", Style(46), 0, 24, 124)])) == ["Water drips", "and pools"]


@pytest.mark.parametrize(
    ("labels", "count"),
    [(["", "ii", "1", "2", "3"], 2), (["41", "42", "43"], -40), (["2", "4", "6", "8"], 0), (["7"], 0)],
)
def test_the_front_pages_are_counted_if_most_pages_agree(labels, count):
    assert front_pages([page([], number, label=label) for number, label in enumerate(labels, 1)]) == count


def test_a_drawing_that_has_the_rooms_numbers_is_pointed_out():
    rooms = [Block("heading", 1, [Span(f"{number}. Cell", BODY)]) for number in range(1, 6)]
    pages = [page([], 1, labels=["1 2", "4", "3"]), page([], 2, labels=["5", "N", "10", "20"])]
    assert [(each.text, each.page) for each in doubts_about(pages, rooms)] == [(A_DRAWN_MAP, 1)]


def test_stats_stay_with_the_name_that_ends_the_line_above():
    lines = column("*Rat: HP 2, bite (d4), in the straw. *Wolf:", "HP 6, bite (d8), at the door of the byre.")
    assert len(blocks_of([(page(lines), lines)], set())) == 1


def test_the_title_may_follow_a_cover_that_is_a_picture():
    blocks = [Block("picture", 1, [Span("cover.webp", BODY)])]
    blocks += [Block("heading", 2, [Span(text, BODY)], rank=rank) for text, rank in (("Mill", 30), ("Yard", 14))]
    assert markdown_of(blocks).endswith("\n# Mill\n\n## Yard\n")
