"""What the worker does with a Word document. It imports little, so that it starts quickly."""

import json
from io import BytesIO
from zipfile import ZipFile

import mammoth
from lxml import etree

from app.exchange.documents.word_numbers import type_numbers_out
from app.exchange.documents.word_xml import attribute, insert, value

_TEXT_PARTS = ("word/document", "word/footnotes", "word/endnotes")

_STYLES = """
p[style-name='Title'] => h1.document-title:fresh
p[style-name='Subtitle'] => p:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
p[style-name='Block Text'] => blockquote > p:fresh
p[style-name='Quotations'] => blockquote > p:fresh
p[style-name='Block Quotation'] => blockquote > p:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Number'] => ol > li:fresh
p[style-name^='Secret'] => section.secret > p:fresh
r[style-name^='Secret'] => span.secret
highlight[color='hidden'] => span.secret
r[style-name='Emphasis'] => em
"""


def html_and_messages(document: bytes, most_characters: int) -> bytes:
    """As JSON."""
    result = mammoth.convert_to_html(
        _prepared(document), style_map=_STYLES, include_embedded_style_map=False, external_file_access=False
    )
    html = result.value if len(result.value) <= most_characters else None
    return json.dumps({"html": html, "messages": [each.message[:200] for each in result.messages[:1_000]]}).encode()


def _prepared(document: bytes) -> BytesIO:
    """With what mammoth would lose, in a form that it keeps."""
    result = BytesIO()
    with ZipFile(BytesIO(document)) as source, ZipFile(result, "w") as target:
        styles, numbering = (_part(source, name) for name in ("word/styles.xml", "word/numbering.xml"))
        hidden_styles = _hidden_styles(styles)
        for name in source.namelist():
            part = source.read(name)
            if name.startswith(_TEXT_PARTS) and name.endswith(".xml"):
                root = etree.fromstring(part)
                type_numbers_out(root, styles, numbering)
                for run in root.findall(".//{*}p//{*}r"):
                    if _is_hidden(run, hidden_styles):
                        _highlight(run)
                part = etree.tostring(root)
            target.writestr(name, part)
    return result


def _part(archive: ZipFile, name: str) -> etree._Element:
    return etree.fromstring(archive.read(name)) if name in archive.namelist() else etree.Element("missing")


def _hidden_styles(root: etree._Element) -> set[str]:
    """The ids of those that hide their text, or are based on one that does."""
    styles = {attribute(style, "styleId"): style for style in root.iterfind("{*}style")}
    hidden = {key for key, style in styles.items() if _says_hidden(style)}
    bases = {key: value(style, "{*}basedOn") for key, style in styles.items() if _says_hidden(style) is None}
    while heirs := {key for key, base in bases.items() if base in hidden} - hidden:
        hidden |= heirs
    return hidden


def _is_hidden(run: etree._Element, hidden_styles: set[str]) -> bool:
    if (said := _says_hidden(run)) is not None:
        return said
    paragraph = next(run.iterancestors("{*}p"))
    return bool({value(run, "{*}rPr/{*}rStyle"), value(paragraph, "{*}pPr/{*}pStyle")} & hidden_styles)


def _says_hidden(run_or_style: etree._Element) -> bool | None:
    """None if it leaves that to its style."""
    said = value(run_or_style, "{*}rPr/{*}vanish")
    return None if said is None else said not in ("0", "false", "off")


def _highlight(run: etree._Element) -> None:
    """Mammoth takes hidden text for ordinary text, but it can tell one highlight from another. It reads the first."""
    settings = run.find("{*}rPr")
    insert(insert(run, 0, "rPr") if settings is None else settings, 0, "highlight", "hidden")
