"""What a conversion loses, by a second reader's account. To measure some PDFs, run it on them with `python -m`."""

import re
import sys
import unicodedata
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from pypdf import PdfReader

from app.exchange.pdf.converting import convert


def words_of(text):
    return Counter(re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFKC", text).casefold()))


def printed_words(file):
    return words_of(" ".join(page.extract_text() for page in PdfReader(file).pages))


def lost_letters(file, markdown):
    """Of the words that do not match, since two readers may only divide one differently."""
    printed, kept = printed_words(file), words_of(markdown)
    return Counter("".join((printed - kept).elements())) - Counter("".join((kept - printed).elements()))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with TemporaryDirectory() as folder:
            markdown = convert(Path(name), Path(folder)).markdown
        missing = (printed_words(name) - words_of(markdown)).most_common(12)
        print(f"{name}: {lost_letters(name, markdown).total()} of {len(markdown)} letters lost. Unmatched: {missing}")
