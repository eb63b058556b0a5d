"""Happenings as paragraphs to read aloud.

They are in the present tense, as the log is, so that a starred line or a game's own moment fits in as it was written.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from pydantic import computed_field

from app.play.analysis.recap.beats import Beat, beats_of
from app.play.analysis.recap.counting import counted_foes, counted_things, in_words
from app.play.analysis.recap.happenings import Happening, Kind, Mention
from app.play.analysis.recap.phrases import Predicate, Verb, Words, joined, listing
from app.play.analysis.recap.routes import route
from app.play.campaign import Seat
from app.rules.core.values import Value
from app.rules.core.words import capital, listed
from app.rules.table.journal.views import Journal, journal_of
from app.rules.table.labels import Labels, labels_of
from app.rules.table.time.clock import HOUR
from app.rules.text.withholding import withheld

MOST_DEEDS = 3  # of the party, in one sentence
SHORTEST_PARAGRAPH = 3  # beats, after which a new place or day begins another
LONGEST_PARAGRAPH = 8


class Sentence(Value):
    parts: Words
    entries: tuple[str, ...]  # those that it tells of
    secret: bool  # not every player's recap has it

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        return _as_text(self.parts)


def _as_text(words: Iterable[str | Mention]) -> str:
    return "".join(part if isinstance(part, str) else part.name for part in words)


Paragraph = tuple[Sentence, ...]


_VERBS: dict[Kind, Verb] = {
    "met": Verb("meets", "meet"),
    "heard_of": Verb("learns of", "learn of"),
    "heard_more": Verb("learns more of", "learn more of"),
    "shown": Verb("is shown", "are shown"),
    "found": Verb("finds", "find"),
    "fought": Verb("fights", "fight"),
    "defeated": Verb("defeats", "defeat"),
    "won": Verb("wins", "win"),
    "marched": Verb("presses", "press"),
    "rested": Verb("rests", "rest"),
    "halted": Verb("rests", "rest"),
    "lead_opened": Verb("gets", "get"),
    "lead_closed": Verb("settles", "settle"),
}
_WOUNDS: dict[Kind, Verb] = {
    "scarred": Verb("is left with a scar", "are left with a scar"),
    "struck_down": Verb("is gravely wounded", "are gravely wounded"),
    "broken": Verb("is Broken", "are Broken"),
    "downed": Verb("goes down", "go down"),
}


@dataclass(frozen=True)
class Deed:
    """Something that the party does."""

    beat: Beat
    words: Predicate

    @property
    def stands_alone(self) -> bool:
        """It has an “and”, a comma or a colon of its own, and would be hard to follow among others."""
        return " and " in self.words or self.beat.kind in ("fought", "lead_opened")

    def agreeing(self, *, with_they: bool) -> Words:
        return tuple((it.plural if with_they else it.singular) if isinstance(it, Verb) else it for it in self.words)


def paragraphs(seat: Seat, happenings: Sequence[Happening]) -> tuple[Paragraph, ...]:
    groups: list[list[Beat]] = []
    for beat in beats_of(happenings):
        if not groups or _begins_a_paragraph(beat, groups[-1]):
            groups.append([])
        groups[-1].append(beat)
    labels = withheld(labels_of(seat.campaign.table))
    journal = journal_of(seat.campaign.table, seat.viewer)
    return tuple(tuple(_linked(sentence, journal) for sentence in _sentences(beats, labels)) for beats in groups)


def _begins_a_paragraph(beat: Beat, earlier: Sequence[Beat]) -> bool:
    moves_on = beat.kind in ("entered", "days", "marched") and earlier[-1].kind not in ("days", "marched")
    return len(earlier) >= (SHORTEST_PARAGRAPH if moves_on else LONGEST_PARAGRAPH)


def _linked(sentence: Sentence, journal: Journal) -> Sentence:
    """A foe, a speaker or someone who is spoken of may have a card."""
    parts: list[str | Mention] = []
    for part in sentence.parts:
        parts += _with_mentions(part, journal) if isinstance(part, str) else [part]
    return sentence.model_copy(update={"parts": tuple(filter(None, parts))})


def _with_mentions(text: str, journal: Journal) -> Iterator[str | Mention]:
    done = 0
    for name in journal.names.found_in(text):
        yield text[done : name.start]
        yield Mention(name=text[name.start : name.end], id=name.card, kind=journal.contents[name.card].kind)
        done = name.end
    yield text[done:]


def _sentences(beats: Sequence[Beat], labels: Labels) -> Iterator[Sentence]:
    """A secret has sentences of its own, so that the rest can be read aloud without it."""
    has_gathered = False
    for (are_deeds, *_), its_beats in groupby(beats, lambda beat: (_is_a_deed(beat), beat.secret, beat.witnesses)):
        run = list(its_beats)
        if are_deeds:
            yield from _of_the_party((Deed(beat, _predicate(beat, labels)) for beat in run), is_named=has_gathered)
        else:
            yield from (_sentence(_news(beat), [beat]) for beat in run)
        has_gathered = run[-1].kind == "joined" and len(run[-1].about) > 1


def _is_a_deed(beat: Beat) -> bool:
    """Of the party. All else is news."""
    return beat.kind == "entered" or beat.kind in _VERBS


def _of_the_party(deeds: Iterable[Deed], *, is_named: bool) -> Iterator[Sentence]:
    """“The party comes to the mill and meets Jory. They find a key and 30 coins.”

    If it `is_named` in the sentence before, they are “they” from the start.
    """
    groups: list[list[Deed]] = []
    for deed in deeds:
        if groups and _goes_with(groups[-1], deed):
            groups[-1].append(deed)
        else:
            groups.append([deed])
    for nth, group in enumerate(groups, start=int(is_named)):
        subject, is_plural = _subject(group[0].beat.witnesses, nth)
        clauses = [deed.agreeing(with_they=is_plural) for deed in group]
        yield _sentence((subject, " ", *joined(clauses)), [deed.beat for deed in group])


def _subject(witnesses: Sequence[str], nth: int) -> tuple[str, bool]:
    """And whether it is plural."""
    if witnesses:
        return listed(witnesses), len(witnesses) > 1
    if nth == 0:
        return "The party", False
    return "They" if nth % 2 else "Then they", True


def _goes_with(earlier: Sequence[Deed], deed: Deed) -> bool:
    has_room = len(earlier) < MOST_DEEDS and not earlier[-1].stands_alone
    return has_room and not deed.stands_alone and deed.beat.kind != "entered"


def _predicate(beat: Beat, labels: Labels) -> Predicate:
    if beat.kind == "entered":
        return route(beat.happenings, beat.been_to, beat.walks)
    return (_VERBS[beat.kind], *_rest_of_deed(beat, labels))


def _rest_of_deed(beat: Beat, labels: Labels) -> Predicate:
    about = beat.about
    match beat.kind:
        case "marched":
            return (f" on for {_hours(beat.amount)}",)
        case "halted":
            return (f" for {_hours(beat.amount)}",)
        case "rested":
            return (" for the night" if beat.amount == 1 else f" for {in_words(beat.amount)} nights",)
        case "found":
            money = [labels.amount(beat.amount)] if beat.amount else []
            return (" ", *listing([*counted_things(thing.name for thing in about), *money]))
        case "lead_opened":
            giver = beat.happenings[0].giver
            leads = " a lead" if len(about) == 1 else f" {in_words(len(about))} leads"
            return (leads, *((" from ", giver) if giver else ()), ": ", *listing(about))
        case "defeated":
            return (" ", *_foes(about))
        case "won":
            return (" the fight",)
        case "fought":
            return (" ", *_foes(about), " again" if beat.is_again else "", *_outcome(beat))
    return (" ", *listing(about))


def _hours(minutes: int) -> str:
    hours = round(minutes / HOUR)
    return {0: "a while", 1: "an hour"}.get(hours, f"{in_words(hours)} hours")


def _outcome(fight: Beat) -> Predicate:
    if fight.is_won_later:
        return ()
    defeated = fight.defeated
    if fight.is_won:
        is_a_list = len(counted_foes(foe.name for foe in fight.about)) > 1
        return (", and " if is_a_list else " and ", _VERBS["won"])
    are_all_alike = len(counted_foes(foe.name for foe in (*fight.about, *defeated))) == 1
    whom = (f"{in_words(len(defeated))} of them",) if are_all_alike and set(defeated) < set(fight.about) else None
    return (", and ", _VERBS["defeated"], " ", *(whom or _foes(defeated))) if defeated else ()


def _foes(foes: Sequence[Mention]) -> Words:
    return listing(counted_foes(foe.name for foe in foes))


def _newcomers(beat: Beat) -> Words:
    """A character's name is a name, even if it is Robin Fox."""
    characters = {it.id for each in beat.happenings for it in each.entry.changes if it.kind == "character"}
    allies = counted_foes(each.name for each in beat.about if each.id not in characters)
    return listing([*(each.name for each in beat.about if each.id in characters), *allies])


def _news(beat: Beat) -> Words:
    about = beat.about
    is_one = len(about) == 1
    match beat.kind:
        case "joined":
            return (*_newcomers(beat), " joins the party" if is_one else " join the party")
        case "left":
            return (*listing([each.name for each in about]), " leaves the party" if is_one else " leave the party")
        case "fled":
            return (*_foes(about), " gets away" if is_one else " get away")
        case "lost":
            return (*_foes(about), " falls" if is_one else " fall")
        case kind if kind in _WOUNDS:
            victims = list(dict.fromkeys(each.name for each in about))
            wound = _WOUNDS[kind]
            return (*listing(victims), " ", wound.singular if len(victims) == 1 else wound.plural)
        case "days":
            return ("A new day comes",) if beat.amount == 1 else (f"{in_words(beat.amount)} days pass",)
    return (about[0].name,)


def _sentence(words: Words, beats: Sequence[Beat]) -> Sentence:
    first, *rest = words
    parts = [capital(first) if isinstance(first, str) else first, *rest]
    if not _as_text(parts).rstrip("”").endswith((".", "!", "?", "…")):
        parts.append(".")
    entries = dict.fromkeys(entry for beat in beats for entry in beat.entries)
    return Sentence(parts=_run_together(parts), entries=tuple(entries), secret=beats[0].secret)


def _run_together(parts: Iterable[str | Mention]) -> Words:
    words: list[str | Mention] = []
    for part in parts:
        if words and isinstance(part, str) and isinstance(words[-1], str):
            words[-1] += part
        else:
            words.append(part)
    return tuple(words)
