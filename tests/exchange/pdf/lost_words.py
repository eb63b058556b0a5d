"""What a conversion loses, by a second reader's account. Run it with `python -m`, and give it PDFs."""

import re
import sys
import unicodedata
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from pypdf import PdfReader

from app.exchange.pdf.converting import convert


def words_of(text):
    return re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFKC", text).casefold())


def lost_words(file, markdown):
    """Each as often as it is lost. One that two readers only divide or join differently is not."""
    printed = Counter(word for page in PdfReader(file).pages for word in words_of(page.extract_text()))
    kept = Counter(words_of(markdown))
    letters_lost = Counter("".join(printed.elements())) - Counter("".join(kept.elements()))
    lost = Counter()
    for word in sorted((printed - kept).elements(), key=len, reverse=True):
        if Counter(word) <= letters_lost:
            letters_lost -= Counter(word)
            lost[word] += 1
    return lost


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with TemporaryDirectory() as folder:
            markdown = convert(Path(name), Path(folder)).markdown
        lost = lost_words(name, markdown)
        print(f"{name}: {lost.total()} of {len(words_of(markdown))} words lost", dict(lost.most_common(40)))
