"""Templates are written in the book's words. What they put out is in the words of the table that it is for."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from jinja2 import pass_eval_context
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.nodes import EvalContext

from app.rules.registry import GAMES
from app.rules.table.variant.vocabulary import THE_BOOK, Term, Vocabulary, any_of

vocabulary: ContextVar[Vocabulary] = ContextVar("vocabulary", default=THE_BOOK)


@contextmanager
def speaking(words: Vocabulary) -> Iterator[None]:
    token = vocabulary.set(words)
    try:
        yield
    finally:
        vocabulary.reset(token)


@pass_eval_context  # or Jinja would call it once for a constant, as it compiles
def in_the_tables_words(_: EvalContext, value: object) -> object:
    """Jinja's `finalize`. Markup has been through it already, so `| e` keeps a text as it is."""
    return value if hasattr(value, "__html__") else vocabulary.get().say(str(value))


class BookWords(Extension):
    """Makes an expression of each term in a template's own text, so that `finalize` meets it."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        terms = (term for game in GAMES.values() for term in game.declared(Term).values())
        pattern = re.compile(rf"((?:\b[Aa]n? )?{any_of({each for term in terms for each in term.spellings})})")
        for token in stream:
            if token.type != "data":
                yield token
                continue
            for at, text in enumerate(pattern.split(token.value)):
                is_a_term = at % 2
                for kind in ("variable_begin", "string", "variable_end") if is_a_term else ("data",):
                    yield Token(token.lineno, kind, text)
