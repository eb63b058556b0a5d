"""Whether a foe's name brings it on, and how many."""

import re

from app.rules.table.steps.counts import Count, count_after, count_before
from app.rules.table.steps.names import Lexicon, Naming, may_be_plural
from app.rules.table.steps.prose import SMALL_WORD, Phrase, Prose, any_of, pattern
from app.rules.table.usage import Step

MOST_AT_ONCE = 30

_LIFELESS = any_of("dead slain murdered stuffed carved painted stone wooden petrified toy missing captured butchered")
_TRACE = any_of(
    """corpses? bod(?:y|ies) bones? skulls? heads? remains statues? carvings? paintings? murals? portraits? tapestr\\w+
    tracks? prints? footprints signs? droppings stor(?:y|ies) tales? rumou?rs? names? graves? tombs?
    uniforms? masks? costumes? eggs? pelts? blood"""
)
_HAUNT = any_of("lair den nest room post hall camp quarters barracks tower")
_IS_LIFELESS = pattern(rf"{_LIFELESS} (?:\w+ )?$")
_BRINGS = any_of(
    """is are and or plus then now here there comes? stands? sits? sleeps? waits? lurks? lives? lies? hides? dwells?
    prowls? crouch(?:es)? emerges? rises? holds? contains? houses? conceals? reveals? finds? meets? encounters? calls?
    draws? attracts? wakes? awakens? rouses? summons? releases? brings? sends? spawns? leads? disturbs?
    frees? ends.in"""
)
_COMPANY = any_of("nest pack band group gang swarm patrol squad mob pair lair den home")
_ATTENDED = any_of(
    "guarded kept watched patrolled occupied inhabited attended led flanked accompanied attacked ambushed raided"
)
# A foe that is here is the subject of its clause, or follows one of these. Anywhere else it is more likely spoken of.
_ENTRANCE = pattern(
    rf"(?:^\W*|[,:;(–—] ?|\d[.)] |(?:{_BRINGS}|{_COMPANY} (?:of|to)|{_ATTENDED} by) )(?:the |another |about )?$"
)
_HEARSAY = pattern(
    any_of(
        """saw swears? claims? says? said believes? thinks? rumou?r\\w* legends? dream\\w* ago depict\\w+ pretends?
        (?:mural|fresco|painting|tapestry|carving|mosaic|relief|photo|photograph|picture|footage|vision)s?.shows?"""
    )
)
# A room is described in the present. These cannot be mistaken for a description, as “armed” or “left” can.
_OF_THE_PAST = any_of(
    """once died used.to was were had never went came fled hid took ran stole slew fell ate gave wrote drove knew grew
    spoke broke began became"""
)
_GONE = pattern(
    rf"'s?\b|'|-|,? (?:(?:lies?|lay) (?:here,? )?dead|{_OF_THE_PAST}"
    rf"|(?:is|are) {_LIFELESS}"
    r"|(?:has|have) (?:\w+ )?(?:left|fled|gone|died|been|not)\b)"
)
_SECOND_OF_TWO_SPOKEN_OF = pattern(
    r"\b(?:from|about|against|for|between|both|either) (?:[\w'-]+ ){1,4}(?:and|or) (?:the )?$"
)
_DESCRIBES_A_THING = pattern(rf" (?:{_TRACE}|{_HAUNT})")
_LONGER_NAME_BEFORE = re.compile(r"\w [A-Z][a-z]+[ -]$")
_LONGER_NAME_AFTER = re.compile(r"[ -][A-Z]")
_COUNTED_AS_USUAL = pattern(rf"$|\W\W|\W$| {SMALL_WORD}")


def foe_phrase(prose: Prose, naming: Naming) -> Phrase | None:
    count = count_before(prose, naming.start)
    if not (count and count.amount):
        count = _count_in_brackets(prose, naming) or count
    start = min(count.start, naming.start) if count else naming.start
    if _is_not_here(prose, naming, start, count):
        return None
    if count and count.amount:
        step = Step(do="foe", name=naming.known.name, amount=count.amount)
        is_meant = _agrees(prose, count, naming) and count.is_within(MOST_AT_ONCE)
        return Phrase(start, max(count.end, naming.end), step) if is_meant else None
    is_one = (count and len(naming.written) > 1) or is_proper_name(prose, naming)
    step = Step(do="foe", name=naming.known.name)
    return Phrase(naming.start, naming.end, step) if is_one and not naming.is_made_plural else None


def _count_in_brackets(prose: Prose, naming: Naming) -> Count | None:
    """After one foe's name, “(d6)” is its damage and “(4)” may be its room."""
    count = count_after(prose, naming.end)
    is_times = count and re.search("[x×]", prose.text[count.start : count.end])
    return count if is_times or may_be_plural(naming.written[-1]) else None


def _is_not_here(prose: Prose, naming: Naming, start: int, count: Count | None) -> bool:
    after = prose.after(naming.end)
    return bool(
        not _ENTRANCE.search(prose.before(start))
        or _HEARSAY.search(prose.before(start))
        or (count and _IS_LIFELESS.search(count.description))
        or (not count and _SECOND_OF_TWO_SPOKEN_OF.search(prose.before(start)))
        or _GONE.match(after)
        or (_DESCRIBES_A_THING.match(after) and not may_be_plural(naming.written[-1]))
    )


def _agrees(prose: Prose, count: Count, naming: Naming) -> bool:
    """“Three guard posts” are no guards, and “4 Ogre” is a room."""
    if may_be_plural(naming.written[-1]) or count.amount == "1":
        return True
    is_times = re.search(r"\d ?[x×] |[x×] ?\d", prose.text[count.start : count.end])
    is_rolled = not count.amount.isdecimal() and _COUNTED_AS_USUAL.match(prose.after(naming.end))
    return bool(is_times or is_rolled)


def is_proper_name(prose: Prose, naming: Naming) -> bool:
    """It has a capital that is not just the start of a sentence, and is no part of a longer name such as “Ogre Den”."""
    before = prose.before(naming.start)
    opens_a_sentence = not re.search(r"[\w,] $", before)
    pairs = zip(naming.written, naming.known.spelling, strict=True)
    has_its_capitals = all(word[0].isupper() for word, usual in pairs if usual[0].isupper())
    within_the_sentence = naming.written[1:] if opens_a_sentence else naming.written
    has_a_telling_capital = any(word[0].isupper() for word in within_the_sentence)
    is_in_a_longer_name = _LONGER_NAME_AFTER.match(prose.text, naming.end) or _LONGER_NAME_BEFORE.search(before)
    return has_its_capitals and has_a_telling_capital and not is_in_a_longer_name


def foe_in_heading(prose: Prose, names: Lexicon) -> Step | None:
    """“Wrecker”, “4 Mudlarks” or “Wrecker (3)”, and nothing more."""
    if known := names.whole(prose.written):
        return Step(do="foe", name=known.name) if known.do == "foe" else None
    naming = next((each for each in names.names_in(prose.written) if each.known.do == "foe"), None)
    if naming is None:
        return None
    before = count_before(prose, naming.start)
    count = before if before and _agrees(prose, before, naming) else count_after(prose, naming.end)
    if count is None or not count.is_within(MOST_AT_ONCE) or _IS_LIFELESS.search(count.description):
        return None
    rest = prose.text[: min(count.start, naming.start)] + prose.text[max(count.end, naming.end) :]
    return None if rest.strip(" :") else Step(do="foe", name=naming.known.name, amount=count.amount)
