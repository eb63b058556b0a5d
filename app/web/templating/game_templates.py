"""A template that a game leaves out comes from the game that it extends, and in the end from templates/defaults.

So does a macro that its parts.html lacks.
"""

from collections.abc import Callable
from typing import Any

from jinja2 import BaseLoader, Environment, FileSystemLoader, Template, TemplateNotFound
from jinja2.environment import TemplateModule

from app import game_files


class GameLoader(BaseLoader):
    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        for name in (template, *_fallbacks(template)):
            try:
                return _files().get_source(environment, name)
            except TemplateNotFound:
                continue
        raise TemplateNotFound(template)

    def list_templates(self) -> list[str]:
        return _files().list_templates()


class InheritingTemplate(Template):
    def make_module(self, *arguments: Any, **named: Any) -> TemplateModule:
        """What `{% import %}` gives."""
        module = super().make_module(*arguments, **named)
        if self.name and self.name.endswith("/parts.html") and (fallbacks := _fallbacks(self.name)):
            for name, macro in vars(self.environment.get_template(fallbacks[0]).module).items():
                vars(module).setdefault(name, macro)
        return module


def _files() -> FileSystemLoader:
    return FileSystemLoader([root / "templates" for root in game_files.roots()])


def _fallbacks(template: str) -> list[str]:
    folder, _, name = template.partition("/")
    lineage = game_files.lineage_of(folder)
    return [f"{key}/{name}" for key in (*lineage[1:], "defaults")] if lineage else []
