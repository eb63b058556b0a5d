"""What the foe of a stat line is called: by the words before its stats, by the line above, or by a heading."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from app.rules.core.words import excerpt
from app.rules.text.finding.leaves import Leaf, words_of
from app.rules.text.sections import key_in, without_key
from app.rules.text.statblocks import Dialect
from app.rules.text.statblocks.page import KINDS, UNNAMED
from app.rules.text.statblocks.stats import FOREIGN

_NUMBER = r"(?:\d{0,2}d\d+(?:\+\d+)?|\d+(?:[-–]\d+)?)"
_COUNT = re.compile(
    rf"^(?:{_NUMBER} ?[x×]? |(?:two|three|four|five|six|seven|eight|nine|ten|twelve) (?=.*(?:s|men|folk)\b))"
    rf"| ?[(\[](?:[x×] ?)?{_NUMBER}[x×]?[)\]]$| [x×] ?{_NUMBER}$",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"^(?:an?|one|two|three|four|five|six) ", re.IGNORECASE)
_MARKED = re.compile(r"\*\*[^*]{1,80}\*\*|__[^_]{1,80}__|\[\[[^\[\]]{1,80}\]\]")
_SET_ASIDE = re.compile(r"\(.*\)|\*[^*]+\*|_[^_]+_")
_CAPITALISED = re.compile(r"(?:(?<!\w)[^\W\d_a-z][\w’'-]*(?: (?:of|the) | |$))+$")
_SUBJECT = re.compile(r"(?:^|[.!?] )(?:The|An?|Each) ((?:[\w’'-]+ ){1,3}?)(?:is|are|has|have)\b[^.!?]*$")
_OF_STATS = re.compile(
    r"(?:[’']s)? ?\b(?:stat(?:s|istics| ?blocks?| ?lines?)|scores|attributes|profile)\b.*", re.IGNORECASE
)
_NOBODY = re.compile(
    r"|(?:if|when|while|in|as|once|after|use|see|for) .*|(?:monster|npc|creature)s? ?\d*|combat|fighting|tactics"
    r"|(?:(?:the|its|his|her|their|these|typical|usual|normal|average|base|basic|example|sample|suggested|game)\b ?)+"
    r"|notes?|description|appearance|optional|he|she|it|they",
    re.IGNORECASE,
)
_OF_A_PART = re.compile(
    r"(?:random |wandering |new )?(?:treasure|loot|trap|encounter|monster|foe|creature|inhabitant|secret|exit)s?"
    r"|bestiary|enemies|introduction|background|(?:appendix|chapter|level|part) .*",
    re.IGNORECASE,
)
_OF_A_SENTENCE = re.compile(r"[.!?:;]|\b(?:is|are|was|were|has|have|an?|it|they|some)\b|\d")
_APPOSITION = re.compile(r"(?:,| the | of )[^.:;!?]*| ?[\w’'-]+ ?")
_SMALL_WORDS = {"of", "the", "and", "in", "de", "von", "van"}


class Name(NamedTuple):
    words: str
    doubt: str = ""
    is_a_guess: bool = False  # it may well name a place or a thing


def name_before(opening: str, markdown: str, dialect: Dialect, *, is_mid_sentence: bool = False) -> Name | None:
    """From `opening`, the words that stand before the stats in this Markdown."""
    for marked in (words_of(each).strip(" .:") for each in reversed(_MARKED.findall(markdown))):
        if marked in opening and (name := _someone(marked, dialect)):
            return Name(name, is_a_guess=_is_far_from_its_stats(marked, opening, words_of(markdown)))
    words = _someone(opening, dialect)
    may_be_a_thing = not dialect.has_attacks  # by which other games tell a foe from a wall
    may_be_a_sentence = is_mid_sentence or (opening.endswith(".") and len(words.split()) > 2)
    if _is_a_name(words) and (_is_title_case(words) or not may_be_a_sentence):
        may_hold_a_verb = len(words.split()) > 2
        return Name(words, is_a_guess=not _is_title_case(words) and (may_hold_a_verb or may_be_a_thing))
    last_words = _CAPITALISED.search(opening.strip(" –—.")[-80:])
    if words and last_words and (name := _someone(last_words[0], dialect)):
        return Name(name, f"its name was taken from the end of “{excerpt(opening)}”.", may_be_a_thing)
    if not opening.endswith(".") and (subject := _SUBJECT.search(opening)) and (name := _someone(subject[1], dialect)):
        return Name(name, f"its name was taken from the start of “{excerpt(opening)}”.", may_be_a_thing)
    return None


def _is_far_from_its_stats(marked: str, opening: str, line: str) -> bool:
    """In “**Altar:** a snake (3 HP)” the bracket is the snake's. In “**Odo**, a monk (3 HP)” it is Odo's."""
    before, _, between = opening.rpartition(marked)
    between = re.sub(r"\([^()]*\)", "", between)
    if not re.search(r"[^\W\d]{2}", between):
        return False
    is_bracketed = line.partition(opening)[2].lstrip().startswith(("(", "["))
    return (is_bracketed or len(before.split()) > 1) and not _APPOSITION.fullmatch(between)


def is_only_a_caption(opening: str, dialect: Dialect) -> bool:
    """Such as “Stats”, or nothing at all."""
    return not _someone(opening, dialect)


def name_above(leaf: Leaf, dialect: Dialect) -> Name | None:
    words = "" if leaf.words.endswith(".") else _someone(leaf.words, dialect)
    is_a_remark = KINDS.fullmatch(words) or (_SET_ASIDE.fullmatch(leaf.bare) and not _is_title_case(words))
    is_a_wrapped_line = leaf.runs_on and words[:1].islower()
    return Name(words) if _is_a_name(words) and not (is_a_remark or is_a_wrapped_line) else None


def name_in(titles: Sequence[str]) -> Name:
    """The nearest that names someone: “If Fighting” does not."""
    for at, title in enumerate(titles):
        words = _COUNT.sub("", without_key(_COUNT.sub("", title.strip(" .:")))).strip(" .:")
        if title and not words:
            return Name(title, "it has no name of its own, so it is called after its room.", is_a_guess=True)
        if not _NOBODY.fullmatch(words := _OF_STATS.sub("", words)):
            return Name(words, is_a_guess=bool(_OF_A_PART.fullmatch(words) or (at and key_in(title))))
    return Name(UNNAMED, "No name was found before its stats.")


def _someone(words: str, dialect: Dialect) -> str:
    """Without their count. Empty if the words are a score's name or a caption."""
    words = _OF_STATS.sub("", _ARTICLE.sub("", _COUNT.sub("", words.strip(" –—.:")))).strip()
    is_a_score = words.lower() in (*FOREIGN, *dialect.labels) and not (words.istitle() and len(words) <= 4)  # “Will”

    return "" if _NOBODY.fullmatch(words) or is_a_score else words


def _is_a_name(words: str) -> bool:
    is_short = len(words) <= 60 and len(words.split()) <= 5
    return is_short and any(char.isalpha() for char in words) and not _OF_A_SENTENCE.search(words)


def _is_title_case(words: str) -> bool:
    return not any(word.strip("(")[:1].islower() for word in words.split() if word not in _SMALL_WORDS)
