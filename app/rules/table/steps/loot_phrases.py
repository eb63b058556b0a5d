"""Things that can be taken: the campaign's gear, and whatever has its worth or its damage written after it."""

import re
from collections.abc import Iterator

from app.rules.core.words import capital
from app.rules.table.steps.counts import count_before
from app.rules.table.steps.finds import CONTAINER, is_carried, is_found, is_out_of_reach, is_remarked_on, is_traded
from app.rules.table.steps.money_phrases import Sum
from app.rules.table.steps.names import Naming, may_be_plural
from app.rules.table.steps.prose import AMOUNT, DICE, SMALL_WORD, Phrase, Prose, any_of, pattern
from app.rules.table.usage import Step

MOST_AT_ONCE = 20
LONGEST_NAME = 80

_VALUABLE = any_of(
    """amulets? bracelets? brooch(?:es)? candlesticks? chalices? circlets? coins? combs? crowns? cups? daggers?
    diamonds? earrings? emeralds? figurines? gems? goblets? idols? ingots? jewels? lockets? masks? mirrors? necklaces?
    opals? paintings? pearls? pendants? potions? rings? rub(?:y|ies) sapphires? sceptres? statuettes? swords?
    tapestr(?:y|ies) tiaras? vases? watch(?:es)? gold(?:en)? silver jade ivory"""
)
_WEAPON = any_of(
    """\\w*axes? \\w*bows? \\w*swords? \\w*hooks? \\w*hammers? bats? batons? blades? cleavers? clubs? cudgels?
    cutlass daggers? flails? halberds? harpoons? hatchets? javelins? kni(?:fe|ves) lances? maces? machetes? pikes?
    pistols? rapiers? revolvers? rifles? sabres? scimitars? shotguns? sickles? slings? spears? staff tridents? whips?"""
)
_NO_THING = pattern(
    any_of(
        """rooms? nights? beds? lodgings? meals? board baths? passage rides? ferry crossing fares? tolls? fees? entry
        admission bribes? bount(?:y|ies) rewards? ransom debts? fines? rent wages? lessons? training rites? rituals?
        blessings? healing(?<!of.healing) cures? repairs? services? guides? porters? hirelings? mercenar\\w+ days?
        weeks? total value prices? costs? tax(?:es)? jobs? stabling resurrection funerals? drinks? information"""
    )
    + r"(?: (?:for|at|in|to|of) .*)? $"
)

_FINDS = r"(?:holds?|contains?|hides|conceals|carr(?:y|ies)|wears?|finds?|lies?|has|is|are|and|plus)"
_WORD = rf"(?:(?!{SMALL_WORD}|{_FINDS}\b|{DICE})[^\W\d_][\w'-]*)"
# “a small statue of a dog”, up to the bracket.
_THING = pattern(
    rf"(?:(?<![\w'-])(?:(?P<article>an?|the|his|her|its|their|some)|(?P<count>{AMOUNT})) "
    rf"|^\W*|(?<=[,:;] )|(?:(?<=\band )|\b{_FINDS} ))"
    rf"(?P<name>(?:{_WORD} ){{1,5}}(?:(?:of(?: an?| the)?|with) (?:{_WORD} ){{1,3}}){{0,2}})$"
)
_A_LABEL = pattern(r"(?P<lead>\((?:[^()]{0,24}, )?(?:worth |value:? |valued at )?|(?:, )?(?:each )?worth )$")
_REST_OF_A_LABEL = pattern(r"(?: each| apiece)?(?:[,;] [^()]{1,40})?\)")
_EACH = pattern(" each| apiece")
_A_RATE = pattern(r"\bper\b|/|\ba (?:day|night|week)\b")
_IS_VALUABLE = pattern(_VALUABLE)
_FULL_OF_COINS = pattern(rf"{CONTAINER} of (?:\w+ ){{0,2}}(?:coins|gold|gold pieces) \([\d,]+ ?\w+\)$")
_EXPLAINED = re.compile(r":| [-–—] ")
_OPENS_AN_ITEM = pattern(r"(?:^\W*|[,:;] |\band )$")
_PART_OF_ANOTHER = pattern(r"\b(?:with|of|for|from|at|to|by|on|in) $")
_ENDS_IN_A_WEAPON = pattern(rf"{_WEAPON} $")
_DAMAGE_LABEL = pattern(rf"(?<= )\({DICE}(?: damage)?(?:, [^()]{{1,30}})?\)")

_ENDS_A_THING = pattern(
    rf" ?(?:$|[^\w\s'(-])| \((?!{DICE})| (?!of\b){SMALL_WORD}| (?:lies?|hangs?|rests?|leans?|sits?|\d)\b"
    r"| (?:lying|hanging|hidden|buried|tucked|wrapped|wedged)\b"
)
_IN_A_LIST = pattern(
    r"(?:^\W*|[,:;] |\b(?:and|plus|is|are|lies?|hangs?|holds?|holding|contain\w*|finds?|reveals?) )"
    r"(?:an? (?:coil|length|set|bundle) of )?$"
)
_NO_MORE_SAID = pattern(r"$|,| and\b| \(")
_A_FIXTURE = pattern(r"[^.;]{0,30}?\b(?:burns?|burning|lights?|lit|flickers?|gutters?|bolted|useless|ruined|broken)\b")
_SPOILT = pattern(any_of("broken ruined useless spent burnt burned empty shattered lit burning painted carved"))


def gear_phrase(prose: Prose, naming: Naming) -> Phrase | None:
    """The campaign's gear is mostly everyday things, so the text must say that this one is there for the taking."""
    count = count_before(prose, naming.start)
    start = count.start if count else naming.start
    before = prose.before(start)
    after = prose.after(naming.end)
    if not (_ENDS_A_THING.match(after) and _IN_A_LIST.search(before)) or is_out_of_reach(before) or is_traded(after):
        return None
    if _A_FIXTURE.match(after) or (count and (_SPOILT.search(count.description) or not count.is_within(MOST_AT_ONCE))):
        return None
    amount = count.amount if count else ""
    if not _agrees(amount, naming):
        return None
    is_all_that_is_said = start == 0 and count and _NO_MORE_SAID.match(after)
    if not (is_found(before, after if count else "") or is_all_that_is_said):
        return None
    step = Step(do="loot", name=naming.known.name, amount=amount)
    return Phrase(start if amount else naming.start, naming.end, step)


def _agrees(amount: str, naming: Naming) -> bool:
    """“Torches” do not say how many, and “a d8 sword” is one."""
    if amount in ("", "1"):
        return not naming.is_made_plural
    return may_be_plural(naming.written[-1])


def valuable_phrase(prose: Prose, worth: Sum) -> Phrase | None:
    """“A jade comb (40gp)”, or one “worth 40gp” that is said to be found. “A purse of coins (40gp)” is money."""
    label = _A_LABEL.search(prose.before(worth.start))
    if label is None or not worth.amount.isdecimal():
        return None
    opens = worth.start - len(label["lead"])
    if label["lead"].startswith("("):
        rest = _REST_OF_A_LABEL.match(prose.text, worth.end)
        if rest is None or _A_RATE.search(rest[0]):
            return None
        thing = _thing(prose, opens, rest.end(), prose.written[opens : rest.end()], must_be_found=False)
        if thing and worth.is_currency and _FULL_OF_COINS.search(thing.step.name):
            return thing._replace(step=Step(do="money", amount=worth.amount))
        return thing
    each = _EACH.match(prose.text, worth.end)
    price = prose.written[worth.start : worth.end]
    if each or "each" in label["lead"]:
        price += " each"
    return _thing(prose, opens, each.end() if each else worth.end, f"({price})", must_be_found=True)


def weapon_phrases(prose: Prose) -> Iterator[Phrase]:
    """“In the locker lies a boathook (d6).” In someone's hand, the die is there to be rolled."""
    for label in _DAMAGE_LABEL.finditer(prose.text):
        before = prose.before(label.start())
        if _ENDS_IN_A_WEAPON.search(before) and is_found(before, prose.after(label.end())):
            written = prose.written[label.start() : label.end()]
            if phrase := _thing(prose, label.start(), label.end(), written, must_be_found=False):
                yield phrase


def _thing(prose: Prose, label_at: int, end: int, label: str, *, must_be_found: bool) -> Phrase | None:
    """The words before a label, if they name something that can be taken."""
    lead = prose.before(label_at)
    found = _THING.search(lead.rstrip() + " ")
    if found is None:
        return None
    offset = label_at - len(lead)
    first = next(part for part in ("article", "count", "name") if found[part])
    start = offset + found.start(first)
    before = prose.before(start)
    after = prose.after(end)
    is_there = is_found(before, after) or is_carried(before)
    if _NO_THING.search(found["name"]) or _PART_OF_ANOTHER.search(before) or is_out_of_reach(before):
        return None
    is_listed = not must_be_found and _OPENS_AN_ITEM.search(before) and not _is_doubtful(found, after)
    if is_traded(after) or not (is_there or is_listed):
        return None
    name = prose.written[offset + found.start("name") : label_at].strip()
    count = prose.amount(start, offset + found.end("count")) if found["count"] else ""
    step = _loot(name, label, count)
    return Phrase(start, end, step) if step else None


def _is_doubtful(thing: re.Match[str], after: str) -> bool:
    """“Calm Tide (300gp): stills a bay” is more likely a spell on a list of prices."""
    words = thing["name"].split()
    is_a_title = len(words) > 1 and words[-1][0].isupper()
    is_a_sentence = len(words) > 3 and not (thing["article"] or thing["count"] or {"of", "with"} & set(words))
    is_plainly_valuable = _IS_VALUABLE.search(thing["name"])
    may_be_for_sale = is_a_title or _EXPLAINED.match(after) or is_remarked_on(after)
    return is_a_sentence or bool(may_be_for_sale and not is_plainly_valuable)


def _loot(name: str, label: str, count: str) -> Step | None:
    """Unless its label says “each”, the worth is that of the lot, which then stays one thing."""
    label_of_one = _EACH.sub("", label)
    are_separate = label_of_one != label and count and (not count.isdecimal() or int(count) <= MOST_AT_ONCE)
    if not are_separate and count and not count.isdecimal():
        return None
    parts = [name, label_of_one] if are_separate or count == "1" else [count, name, label]
    title = " ".join(" ".join(parts).split())
    if len(title) > LONGEST_NAME or not title.isprintable():
        return None
    return Step(do="loot", name=capital(title), amount=count if are_separate else "")
