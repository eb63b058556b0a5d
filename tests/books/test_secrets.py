"""No secret reaches a player by any route, and no other word is lost."""

import json
import random
import re
from contextlib import suppress
from itertools import count

import pytest

from app.exchange import portraits
from app.rules.core.errors import Refusal
from app.rules.text.secrets import for_players
from app.web.templating.prose import markdown
from tests.books.reading import all_known_to, ask, bring, buttons_of, on_display, sections, whole_text, write
from tests.evenings import picture
from tests.exchange.uploading import exported
from tests.support import every_start

in_stress = pytest.mark.parametrize("rules", ["stress"])

SPELLINGS = [
    "open %% SECRET %% also",
    "open <!-- SECRET --> also",
    "open\n\n%%\nSECRET\n\n## SECRET\n\nSECRET\n%%\n\nalso",
    *(f"open\n\n> [!{kind}] SECRET\n> SECRET\n\nalso" for kind in ("gm", "gm|wide", "referee", "Keeper", "unheard-of")),
    "open\n\n> [!note]- SECRET\n> SECRET\n\nalso",
    "open\n\n>  [!gm] SECRET\nSECRET\n\nalso",
    "- open\n- > [!gm] SECRET\n  > SECRET\n- also",
    "open\n\n\t> [!gm] SECRET\n\t> SECRET\n\nalso",
    "open\n\t> [!gm] SECRET\n\t> SECRET\n\nalso",
    "> open\n> > [!gm] SECRET\n>\n> also",
    "> open\n> [!gm] SECRET\n> SECRET\n\nalso",
    "open\n\n> [!gm] SECRET\n%% todo %%\n> SECRET\n\nalso",
    "open\n\n> %% first %% [!gm] SECRET\n> SECRET\n\nalso",
    "open `d%%` %% SECRET %% also",
    "open d%% %% SECRET %% also",
    "open it`s %% SECRET %% it`s also",
    "open %% it`s SECRET %% `also`",
    "open\n\n%%\n```\nSECRET\n%%\n\nalso %% SECRET %%\n\n```\ncode\n```",
    "## open %% SECRET %%\n\nalso",
    "open ![SECRET](SECRET.png) ![[SECRET.png]] ![[SECRET#SECRET]] also",
    "[[SECRET|open]] [also](SECRET.md 'SECRET')",
    '[open](https://example.org "SECRET") also\n\n[//]: # (SECRET)',
    "---\nvillain: SECRET\n---\nopen also",
    "open ^SECRET\n\nalso",
    "| open | b |\n|-|-|\n| %% SECRET | SECRET %% | also [!gm] SECRET |",
    'open <section class="secret"><section>SECRET</section>\n\nSECRET</section> also',
    "open\n\n```statblock\nname: SECRET\n```\n\nalso",
    "open\n\n:::spoiler\nSECRET\n:::\n\nalso",
    *(
        f"open\n\n> [!note] {title}\n> SECRET\n\nalso"
        for title in ("GMs only", "A long title, and for the GM", "Secret")
    ),
    "open\n\n> [!🔒] SECRET\n\nalso",
    "> open\n> ::: {.secret}\n> SECRET\n> :::\n\nalso",
    "open\n\n::::spoiler\n:::note\nSECRET\n:::\nSECRET\n::::\n\nalso",
    "open %% roll d%% for SECRET %% also",
    "open %% SECRET d%% also %% SECRET %%",
    "open\n\n## [!gm] SECRET\n\nSECRET\n\n### SECRET\n\nSECRET\n\n## also",
    'open ![SECRET][r] <img alt="SECRET"> <b hidden>SECRET</b> <i style="display: none">SECRET</i> also',
    "\ufeff---\nvillain: SECRET\n...\nopen also",
    "open also %% SECRET, never closed\n\n# SECRET",
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_a_secret_is_left_out_however_it_is_written(text):
    shown = for_players(text)
    assert "SECRET" not in shown
    assert re.findall("open|also", markdown(shown).striptags()) == ["open", "also"]


@pytest.mark.parametrize(
    "text",
    [
        "> [!letter] From the Warden\n> Go home.",
        "> [!quote] The secret door",
        '<div class="dmg-table">Hits</div>',
        "DANGER [!Keep out] and more.",
        "Roll d% or `%%`.",
        "```\n%% in a fence %%\n```",
        "[Ann]: hello",
        "2^3, a < b",
        "---",
    ],
)
def test_what_only_looks_like_one_stays(text):
    assert for_players(text) == text


class Manuscript:
    """Markdown in which every word is numbered, and is either open or secret."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.numbers = count()
        self.text = "\n\n".join(self.block(0, "open") for _ in range(self.chance.randint(3, 7)))
        if self.chance.random() < 0.3:
            self.text = f"---\ntag: {self.word('secret')}\n---\n\n{self.text}"

    def word(self, kind):
        return f"{kind}{next(self.numbers)}x"

    def line(self, kind):
        parts = (
            lambda: f"**{self.word(kind)}**",
            lambda: f"`d%%` {self.word(kind)}",
            lambda: f"%% {self.word('secret')} %%",
            lambda: f"<!-- {self.word('secret')} -->",
            lambda: f'<span class="secret">{self.word("secret")}</span>',
            lambda: f"[{self.word(kind)}]({self.word('secret')}.md)",
            lambda: f"![{self.word('secret')}]({self.word('secret')}.png)",
        )
        return " ".join([self.word(kind), *(self.chance.choice(parts)() for _ in range(self.chance.randint(0, 2)))])

    def block(self, depth, kind):
        def inside(its_kind):
            return "\n\n".join(self.block(depth + 1, its_kind) for _ in range(self.chance.randint(1, 2)))

        def quoted(text):
            return "\n".join(f"> {line}" for line in text.split("\n"))

        callout = self.chance.choice(["gm", "GM|wide", "referee", "spoiler", "whatever"])
        leaves = (
            lambda: self.line(kind),
            lambda: f"{self.line(kind)} ^{self.word('secret')}",
            lambda: f"{'#' * self.chance.randint(1, 4)} {self.line(kind)}",
            lambda: f"| {self.word(kind)} | {self.word(kind)} |\n|-|-|\n| {self.line(kind)} | {self.line(kind)} |",
            lambda: f"%%\n{self.word('secret')}\n\n# {self.word('secret')}\n\n- {self.word('secret')}\n%%",
            lambda: f"{self.word(kind)} <!--\n\n## {self.word('secret')}\n--> {self.word(kind)}",
        )
        branches = (
            lambda: quoted(inside(kind)),
            lambda: quoted(f"[!quote] {self.word(kind)}\n\n{inside(kind)}"),
            lambda: quoted(f"[!{callout}] {self.word('secret')}\n{inside('secret')}"),
            lambda: "\n".join("- " + inside(kind).replace("\n", "\n  ") for _ in range(2)),
        )
        return self.chance.choice(leaves + branches * 2 * (depth < 4))()

    def words(self, kind, text=None):
        return re.findall(rf"{kind}\d+x", self.text if text is None else text)


def test_over_generated_markdown_every_open_word_is_kept_in_order_and_no_secret():
    for seed in range(300):
        written = Manuscript(seed)
        shown = for_players(written.text)
        assert "secret" not in shown, seed
        assert written.words("open", shown) == written.words("open"), seed


@in_stress
@pytest.mark.parametrize("seed", range(6))
def test_no_route_takes_a_secret_of_a_generated_book_to_a_player(party, gm, ann, visit, seed):
    written = Manuscript(1_000 + seed)
    bring(gm, written.text)
    assert whole_text(gm).split() == written.text.split()
    pages = [page.id for page in gm.view.prep.pages]
    for page in pages:
        gm.do("page.show", page=page)
    assert written.words("open", "".join(each.text for each in ann.view.prep.pages)) == written.words("open")
    for page in pages:
        gm.do("page.share", page=page)
    for section in list(sections(gm)):
        blocks = ({"section": block.section, "block": block.nth} for block in section.blocks)
        for part in ({"section": section.section}, *(it | {"item": item} for it in blocks for item in (None, 0))):
            with suppress(Refusal):
                gm.do("page.show", **part)
    gm.do("page.add", title="For all %% secret0x %%", text=written.text, shared=True)
    gm.do("say", text="Look. %% secret0x %%")
    drawn = (visit(ann, address).text for address in ("", "journal", "log", "log.csv", "recap"))
    known = all_known_to(ann) + on_display(gm).model_dump_json() + "".join(drawn)
    assert written.words("secret", known) == []


@in_stress
def test_a_title_or_a_caption_is_previewed_as_it_is_sent(campaigns, gm, ann):
    page = write(gm, "## Hall %% mimic %%\n\nDust.", "Hall <!-- mimic -->")
    portraits.illustrate(campaigns, gm.seat, page, picture())
    (picture_id,) = gm.view.prep.pages[0].pictures
    gm.do("page.save", page=page, title="Hall <!-- mimic -->", text=whole_text(gm).replace("![]", "![a mimic]"))
    for part in ({"page": page}, {"section": ask(gm, "section").section.section}, {"picture": picture_id}):
        previewed = ask(gm, "show", **part)
        gm.do("page.show", **part)
        sent = ann.view.prep.on_top
        assert (sent.title, sent.text, sent.pictures) == (previewed.title, previewed.text, (picture_id,))
    assert "mimic" not in all_known_to(ann)


@every_start
def test_a_secret_in_a_things_text_is_on_none_of_its_owners_pages(party, gm, ann, visit):
    hero = ann.do("character.random").created[0]
    gm.do("power.save", character=hero, name="Knack", text="It hums. %% cursed %%\n\n> [!gm] cursed")
    gm.do("stash.add", name="Ring %% cursed %%")
    gm.do("condition.add", targets=[hero], name="Lucky <!-- cursed -->")
    pages = "".join(visit(ann, address).text for address in ("", "print", "log"))
    editor = ask(ann, "use", on=hero, thing="Knack").model_dump_json()
    known = all_known_to(ann) + pages + editor + json.dumps(exported(ann, hero))
    assert all(words in known for words in ("It hums.", "Ring", "Lucky"))
    assert "cursed" not in known
    assert gm.view.model_dump_json().count("cursed") >= 4


@in_stress
def test_a_player_who_rewrites_an_items_text_does_not_wipe_out_the_secret_in_it(gm, ann):
    hero = ann.character()
    gm.do("item.add", character=hero, fields={"name": "Ring", "text": "Warm. %% cursed %%"})
    ring = ann.sees(hero).items[-1]
    assert ring.text == "Warm."
    ann.do("item.edit", character=hero, item=ring.id, fields={"text": "Hot!"})
    assert [each.sees(hero).items[-1].text for each in (ann, gm)] == ["Hot!", "Hot!\n\n%% cursed %%"]
    assert "cursed" not in all_known_to(ann)


@in_stress
def test_a_comment_among_the_words_of_some_loot_is_no_part_of_its_name(gm, ann):
    page = write(gm, "The chest holds a ring %% cursed %% (50gp). A harp <!-- cursed: DEX save --> stands by.")
    section = ask(gm, "section", page=page).section
    ring, save = buttons_of(section)
    assert (ring.summary, save.summary) == ("Ring (50gp) to the stash", "DEX save")
    selected = {"section": section.section, "words": "A harp cursed: DEX save stands"}
    assert not any("cursed" in each.label for each in ask(gm, "selection", **selected).likely)
    assert ask(gm, "show", **selected).text == "A harp stands"
