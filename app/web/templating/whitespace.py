"""A template's own line breaks and indentation become one space, as a browser would read them anyway.

A stream sends its small messages uncompressed, and starts each line with `data: `, so every line break costs.
"""

import re
from collections.abc import Iterator

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

_LAYOUT = re.compile(r"[ \n]+")


class OneSpace(Extension):
    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_markup = token.test("data")
            yield token._replace(value=_LAYOUT.sub(" ", token.value)) if is_markup else token
