"""Which number goes with which label. Labels come first or last, and one line may do both."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from app.rules.text.statblocks.block import HP, Block, Dialect, Stat
from app.rules.text.statblocks.tokens import Tokens

# Other games' scores. Knowing them keeps “16 CHA slam (d8)” from being one long attack.
FOREIGN = frozenset({"ac", "agi", "ar", "cha", "con", "ctrl", "dex", "hd", "int", "morale", "str", "tgh", "wil", "wis"})

_OF_NO_RELATIVE = ("ac", "hd")  # the other foreign scores are those of games whose foes play as they are
_NONE = ("-", "none", "n/a")
_LINKS = ("a", "and", "every", "for", "if", "in", "on", "or", "per", "when")
_TWO_WORDS = re.compile(r"\bhit (?:points?|protection)\b", re.IGNORECASE)
_ABBREVIATED = re.compile(r"\b(?:(h)\.(p)\.?|(str|dex|wil|ctrl|arm|init)\.(?= ?\d))", re.IGNORECASE)
_TELLING = re.compile(r"[a-z]+ (?:has|have|had|is|are|with|of|to|at|gains?|becomes?)$")
_OPENS_WITH_A_STAT = re.compile(r"[(\[](?:\d+ ?[a-z]+|[a-z]+:? ?\d)", re.IGNORECASE)

_ONE_STAT_IN_BRACKETS = re.compile(
    r"(?:(?<=,)|(?<=hp)) ?[(\[](?P<stat>\d{1,3} (?P<after>[a-z]+)|(?P<before>[a-z]+):? \d{1,3})[)\]]", re.IGNORECASE
)


def _unbracketed(found: re.Match[str], dialect: Dialect) -> str:
    """“3 HP, (1 Armor)”. After a thing's name, the same bracket describes that thing."""
    is_a_stat = (found["after"] or found["before"]).lower() in dialect.labels
    return f", {found['stat']}" if is_a_stat else found[0]


@dataclass(frozen=True)
class Pair:
    """A label and its value, with the tokens from `first` to `last` that they take up."""

    key: str | None  # None for another game's score
    value: str
    first: int
    last: int


class StatLine:
    def __init__(self, text: str, dialect: Dialect) -> None:
        self.dialect = dialect
        self.tokens = Tokens(text, FOREIGN | set(dialect.labels))
        self.pairs: list[Pair] = []
        for at, token in enumerate(self.tokens.all):
            if token.kind == "label" and (pair := self._pair(at)):
                self.pairs.append(pair)

    @classmethod
    def of(cls, text: str, dialect: Dialect) -> "StatLine":
        """The line's stats, which may all be inside one pair of brackets."""
        text = _ABBREVIATED.sub(r"\1\2\3", _TWO_WORDS.sub("HP", text))
        for label in (each for each in dialect.labels if "-" in each):  # a name of two words
            text = re.sub(re.escape(label).replace("\\-", " "), label, text, flags=re.IGNORECASE)
        line = cls(_ONE_STAT_IN_BRACKETS.sub(lambda found: _unbracketed(found, dialect), text), dialect)
        for token in () if line.keys else line.tokens.all:
            if token.kind == "bracket" and _OPENS_WITH_A_STAT.match(token.text):
                whole = line.tokens.line
                opened = cls(f"{whole[: token.start]}, {token.text[1:-1]}, {whole[token.end :]}", dialect)
                return opened if HP in opened.keys or len(opened.keys) > 1 else line
        return line

    @property
    def keys(self) -> set[str]:
        return {pair.key for pair in self.pairs if pair.key}

    @property
    def opening(self) -> str:
        """What stands before the first stat."""
        return self.tokens.text(self.tokens.all[: self.pairs[0].first]).strip(" ,;:|-([")

    @property
    def is_prose(self) -> bool:
        """Whether any stats are only mentioned, as in “Regains 2 HP a round”."""
        if not self.keys or _TELLING.search(self.opening):
            return True
        if any(self._side_by_side(left, right) for left, right in pairwise(self.pairs)):
            return False
        pair = self.pairs[0]
        armed = any(token.kind in ("dice", "bracket") for token in self.tokens.all[pair.last + 1 :])
        following = self.tokens[pair.last + 1]
        runs_on = following.kind == "word" and following.text.islower()
        if not self.opening:
            return runs_on and not armed
        ahead = self.tokens.all[pair.last + 1 : pair.last + 4]
        names_an_attack = any(token.kind in ("dice", "bracket") for token in ahead)  # “Wolf 6 HP bite d8”
        runs_on = runs_on and not (names_an_attack and following.word not in _LINKS)
        set_apart = self.tokens[pair.first - 1].kind != "word"
        return pair.key != HP or not pair.value[:1].isdigit() or runs_on or not (armed or set_apart)

    def record(self, block: Block) -> list[str]:
        """Put the stats in the block, and return the stretches of text between and after them."""
        tokens = self.tokens
        rest = []
        for pair, following in zip(self.pairs, [*(p.first for p in self.pairs[1:]), len(tokens)], strict=True):
            source = tokens.text(tokens.all[pair.first : pair.last + 1])
            after = pair.last + 1
            if tokens[after].kind == "bracket":
                block.notes.append(f"{source} {tokens[after].text}")
                after += 1
            elif tokens[after].kind == "number" and tokens[pair.last].kind == "label" and after < following:
                block.warnings.append(
                    f"“{source} {tokens[after].text}” has a number on each side. The first was taken."
                )
            if pair.key is None:
                block.doubt(source, "is not a score in this game, so it was kept as a note.")
                block.is_another_games |= any(it.word in _OF_NO_RELATIVE for it in tokens.all[pair.first : after])
            elif pair.key in block.stats:
                block.doubt(source, f"comes after “{block.stats[pair.key].source}”, so it was kept as a note.")
            else:
                block.stats[pair.key] = Stat(pair.value, source)
            rest.append(tokens.text(tokens.all[after:following]))
        return rest

    def _side_by_side(self, left: Pair, right: Pair) -> bool:
        between = self.tokens.all[left.last + 1 : right.first]
        return all(token.kind in ("stop", "bracket", "dash", "mark") for token in between)

    def _pair(self, at: int) -> Pair | None:
        key = self.dialect.labels.get(self.tokens[at].word)
        before = self._value_before(at, key)
        after = self._value_after(at, key)
        if before and after:
            pair: Pair | None = after if self._label_leads(before, after) else before
        else:
            pair = before or after or self._value_astray(at, key)
        return pair and replace(pair, value=pair.value.lower().replace(" to ", "-").replace(" ", ""))

    def _label_leads(self, before: Pair, after: Pair) -> bool:
        """Both neighbours could be the value. Each reading leaves the other over, so ask what that could be."""
        if self.tokens[before.last + 1].kind == "colon" or self.tokens[before.first].kind == "dice":
            return True
        ends_a_name = not self.pairs and self.tokens[before.first - 1].kind == "word"
        return ends_a_name and self.dialect.label_first and self.tokens[after.last + 1].kind != "stop"

    def _is_free(self, at: int) -> bool:
        return not self.pairs or self.pairs[-1].last < at

    def _value_before(self, at: int, key: str | None) -> Pair | None:
        token = self.tokens[at - 1]
        if not self._is_free(at - 1):
            return None
        if token.kind == "number" or (token.kind == "dice" and key == HP):
            return Pair(key, token.text, at - 1, at)
        return Pair(key, "", at - 1, at) if token.word == "no" and key != HP else None

    def _value_after(self, at: int, key: str | None) -> Pair | None:
        tokens = self.tokens
        last = at + 1
        # In “HP - 5” the dash is a colon. After “HP 5”, the one in “Morale - 2 claws” means none.
        dashes_join = not self.pairs or self.pairs[0].last - self.pairs[0].first == 2
        joining_dash = dashes_join and tokens[last].kind == "dash" and tokens[last + 1].kind == "number"
        if tokens[last].kind == "colon" or joining_dash:
            last += 1
        token = tokens[last]
        if token.kind == "number" or (token.kind == "dice" and key) or token.word == "special":
            return Pair(key, token.text, at, last)
        return Pair(key, "", at, last) if token.word in _NONE else None

    def _value_astray(self, at: int, key: str | None) -> Pair | None:
        """“10, DEX”."""
        number = self.tokens[at - 2]
        if self.tokens[at - 1].text == "," and number.kind == "number" and self._is_free(at - 2):
            return Pair(key, number.text, at - 2, at)
        return None
