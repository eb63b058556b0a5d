"""Templates. They are given views, never the table itself."""

from collections.abc import Callable, Iterable, Mapping, MutableMapping
from functools import cache
from typing import Any
from urllib.parse import urlencode

from fastapi.responses import HTMLResponse
from jinja2 import Environment, StrictUndefined, Template
from markupsafe import Markup, escape

from app.game_files import lineage_of
from app.play.tokens import digest, new_token
from app.rules.core import words
from app.rules.core.events import Reference, Rule, Verdict
from app.rules.core.offers import Button
from app.rules.core.tape import Die
from app.rules.table.steps.money_phrases import worth_of
from app.rules.table.time.fight import in_groups
from app.web.assets import data_url, static_url, theme_script
from app.web.assets.emblems import drawings
from app.web.forms import flatten
from app.web.live.resume import fingerprints
from app.web.templating.bidi import isolated
from app.web.templating.compiling import BlankElse
from app.web.templating.drawing import list_item, of_one_view, piece, remembered
from app.web.templating.game_templates import GameLoader, InheritingTemplate
from app.web.templating.menus import is_opening_a_menu, when_opened
from app.web.templating.prose import journal_link, linked, markdown, opening, playable, talk, with_versions
from app.web.templating.tracking import TrackingContext
from app.web.templating.whitespace import OneSpace
from app.web.templating.words import CurrentWords, current_words


def hidden_fields(params: Mapping[str, Any]) -> Markup:
    return Markup(_inputs(params))


def with_fields(form: Markup, params: Mapping[str, Any]) -> Markup:
    """They go just inside its opening tag."""
    return Markup(str(form).replace(">", f">{_inputs(params)}", 1))


def _inputs(params: Mapping[str, Any]) -> str:
    fields = [f'<input type="hidden" name="{escape(name)}" value="{escape(value)}">' for name, value in flatten(params)]
    return "".join(fields)


def by_group(buttons: Iterable[Button]) -> list[tuple[str, list[Button]]]:
    groups: dict[str, list[Button]] = {}
    for button in buttons:
        groups.setdefault(button.group, []).append(button)
    return list(groups.items())


def query(params: Mapping[str, Any]) -> str:
    return urlencode(list(flatten(params)))


def checksum(value: object) -> str:
    """For an id that must change whenever the value does."""
    return digest(repr(value))[:12]


class FlatEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Ours never change, so they need no ChainMap, which each `{% import %}` would search key by key."""
        return {**self.globals, **(d or {})}


templates = FlatEnvironment(
    loader=GameLoader(),
    extensions=[OneSpace],
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    cache_size=-1,
)
templates.template_class = InheritingTemplate
templates.code_generator_class = BlankElse
templates.context_class = TrackingContext
templates.globals.update(piece=piece, list_item=list_item, of_one_view=of_one_view, remembered=remembered)
templates.globals.update(static=static_url, inline=data_url, theme_script=theme_script, emblem_drawings=drawings())
templates.globals.update(when_opened=when_opened, is_opening_a_menu=is_opening_a_menu)
templates.globals.update(new_form_key=new_token, lineage_of=lineage_of, words=CurrentWords())
templates.filters.update(signed=words.signed, plural=words.plural, listed=words.listed, checksum=checksum)
templates.filters.update(capital=words.capital, in_words=lambda thing: thing.in_words(current_words.get()))
templates.filters.update(fingerprints=fingerprints, hidden_fields=hidden_fields, markdown=markdown, isolated=isolated)
templates.filters.update(playable=playable, talk=talk, query=query, with_versions=with_versions)
templates.filters.update(linked=linked, journal_link=journal_link, opening=opening)
templates.filters.update(worth_in=worth_of, in_groups=in_groups, by_group=by_group, with_fields=with_fields)
templates.tests.update(
    reference=lambda part: type(part) is Reference,
    die=lambda part: type(part) is Die,
    rule=lambda part: type(part) is Rule,
    verdict=lambda part: type(part) is Verdict,
)


@cache
def first_template(*names: str) -> Template:
    """Jinja remembers the templates that it has found, but not those that are missing."""
    return templates.select_template(names)


def render(template: str, /, **context: Any) -> str:
    return first_template(template).render(context)


def macro(template: str, name: str) -> Callable[..., Markup]:
    found: Callable[..., Markup] = getattr(first_template(template).module, name)
    return found


def html(template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(render(template, **context), status)
