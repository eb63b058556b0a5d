"""Editing the game, and going back to the book."""

from collections.abc import Mapping

from app.rules.core.act import Act
from app.rules.core.action import Nothing, Who, action
from app.rules.core.errors import Malformed, Refusal
from app.rules.core.matching import folded
from app.rules.core.terms import Term
from app.rules.core.values import Json
from app.rules.core.words import listed
from app.rules.table.editing import given
from app.rules.table.labels import Labels, labels_of, title_of, words_of
from app.rules.table.variant.preset import Variant, preset_of, the_book, variant_of
from app.rules.table.variant.rule_tables import Rewritten, RuleTable
from app.rules.table.variant.sheet_fields import follow_new_fields


@action("game.edit", Who.GM)
def edit_game(act: Act, params: Variant) -> None:
    """Rename things, add fields to the sheets, or rewrite rule tables. Stored keys and the API's names stay."""
    began_with = preset_of(act).game
    filled_in: Json = {
        "names": {key: name or began_with.names.get(key, "") for key, name in params.names.items()},
        "tables": {name: lines or began_with.tables.get(name, ()) for name, lines in params.tables.items()},
    }
    if "title" in params.model_fields_set:
        filled_in["title"] = params.title or began_with.title
    if not change_game(act, params.model_copy(update=filled_in)):
        raise Refusal("That is what the game says already.")
    act.announce("The GM edits the game")


@action("game.reset", Who.GM)
def reset_game(act: Act, params: Nothing) -> None:
    """Go back to the names, look, sheet and rule tables that the campaign began with. House rules and content stay."""
    title = preset_of(act).game.title or "the book"
    if not replace_game(act, the_book(act)):
        raise Refusal(f"The game is as {title} has it already.")
    act.announce(f"The GM goes back to {title}")


def replace_game(act: Act, variant: Variant) -> bool:
    """As `change_game`, but whatever it does not mention goes back to the game without a preset."""
    now = variant_of(act)
    names = dict.fromkeys(now.names, "") | dict(variant.names)
    tables = dict.fromkeys(now.tables, ()) | dict(variant.tables)
    return change_game(act, Variant(**vars(variant) | {"names": names, "tables": tables}))


def change_game(act: Act, variant: Variant) -> bool:
    """Whether anything changed."""
    before = variant_of(act)
    old = labels_of(act)
    changes = {name: value for name, value in given(variant).items() if name != "tables"}
    new = old.model_copy(update=changes | {"names": _names(act, {**old.names, **variant.names})})
    if len(set(map(folded, new.fields))) < len(new.fields):
        raise Malformed("Two of those fields have the same name.")
    follow_new_fields(act, old.fields, new.fields)
    _tell(act, old, new)
    if new != old:
        act.add(new)
        act.words = words_of(act, act.game.terms, act.words.unused)
    for name, lines in variant.tables.items():
        _rewrite(act, name, lines)
    for rule_table in act.game.declared(RuleTable).values():
        if rule_table.fit:
            rule_table.fit(act, rule_table.rows(act))
    act.created = [each for each in act.created if each not in (Labels.kind, Rewritten.kind)]
    return variant_of(act) != before


def _names(act: Act, wanted: Mapping[str, str]) -> dict[str, str]:
    terms = act.game.declared(Term)
    if unknown := [key for key in wanted if key not in terms]:
        raise Malformed(f"“{unknown[0]}” cannot be renamed. These can: {listed(terms)}.")
    names = {key: name for key, name in wanted.items() if name and name != terms[key].spellings[0]}
    for key, name in names.items():
        # Even one that is renamed too: a word must not mean two things in one log.
        others = [each for other, term in terms.items() if other != key for each in (*term.spellings, names.get(other))]
        words = {folded(name), *folded(name).replace("-", " ").split()}
        if clash := next((each for each in others if each and folded(each) in words), None):
            raise Refusal(f"“{name}” cannot be the name of {act.words[key]}: “{clash}” means something else.")
    return names


def _tell(act: Act, old: Labels, new: Labels) -> None:
    for key in act.game.declared(Term):
        if old.names.get(key) != new.names.get(key):
            act.say(f"A new name: {new.names.get(key) or act.game.declared(Term)[key].spellings[0]}")
    readings = {
        "title": f"The game is called {new.title or act.game.name}",
        "look": "It has a new look",
        "money": f"Money is counted in {new.money}",
        "fields": f"Sheets have room for {listed(new.fields) if new.fields else 'nothing more'}",
        "built_in_characters": f"The built-in characters are {'' if new.built_in_characters else 'not '}offered",
    }
    for name, reading in readings.items():
        if getattr(old, name) != getattr(new, name):
            act.say(reading)


def _rewrite(act: Act, name: str, lines: tuple[str, ...]) -> None:
    known = act.game.declared(RuleTable)
    if name not in known:
        raise Malformed(
            f"{title_of(act.game, act)} has no rule table “{name}”. It has {listed(known) if known else 'none'}."
        )
    rule_table = known[name]
    lines = rule_table.with_terms(lines, lambda terms: act.words.in_book_words(terms)[0])
    lines = lines or rule_table.book
    if rule_table.rows_in(lines, act.words) == rule_table.rows(act):
        return
    rewritten = act.find(Rewritten, Rewritten.kind) or act.add(Rewritten())
    kept = {other: its for other, its in rewritten.lines.items() if other != name}
    is_the_book = rule_table.rows_in(lines) == rule_table.rows_in(rule_table.book)
    rewritten.lines = kept if is_the_book else kept | {name: lines}
    act.say(f"{rule_table.title}: {'as in the book' if is_the_book else 'rewritten'}")
