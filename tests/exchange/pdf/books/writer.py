"""The same adventure as a flat OpenDocument, for LibreOffice Writer to set."""

NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {"office": "office", "style": "style", "text": "text", "table": "table"}.items()
)
NAMESPACES += ' xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"'
HEADING = 'fo:keep-with-next="always" fo:margin-top="6pt"'
PARAGRAPH_STYLES = {
    "body": (10, "normal", ""),
    "title": (24, "bold", HEADING),
    "chapter": (16, "bold", HEADING),
    "room": (12, "bold", HEADING),
    "box": (10, "normal", 'fo:border="0.5pt solid #000000" fo:padding="4pt"'),
    "foot": (8, "normal", 'fo:margin-top="12pt"'),
}


def paragraph(text, style="body"):
    for mark in ("b", "i"):
        text = text.replace(f"<{mark}>", f'<text:span text:style-name="{mark}">').replace(f"</{mark}>", "</text:span>")
    return f'<text:p text:style-name="{style}">{text}</text:p>'


def table(rows):
    cells = ("".join(f"<table:table-cell>{paragraph(cell)}</table:table-cell>" for cell in row) for row in rows)
    columns = '<table:table-column table:style-name="narrow"/><table:table-column table:style-name="wide"/>'
    return (
        f"<table:table>{columns}{''.join(f'<table:table-row>{row}</table:table-row>' for row in cells)}</table:table>"
    )


def document(title, storeys, columns):
    """Each storey is a heading across the page, and the text that is set in columns under it."""
    styles = "".join(
        f'<style:style style:name="{name}" style:family="paragraph"><style:paragraph-properties fo:margin-bottom="3pt" '
        f'{more}/><style:text-properties fo:font-size="{size}pt" fo:font-weight="{weight}"/></style:style>'
        for name, (size, weight, more) in PARAGRAPH_STYLES.items()
    )
    body = "".join(
        f'{paragraph(name, "chapter")}<text:section text:style-name="columns" text:name="{name}">{text}</text:section>'
        for name, text in storeys.items()
    )
    foot = paragraph('Saltworks of Marl <text:page-number text:select-page="current"/>', "foot")
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {NAMESPACES} office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>{styles}
<style:style style:name="b" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>
<style:style style:name="i" style:family="text"><style:text-properties fo:font-style="italic"/></style:style>
</office:styles><office:automatic-styles>
<style:style style:name="columns" style:family="section"><style:section-properties>
  <style:columns fo:column-count="{columns}" fo:column-gap="5mm"/></style:section-properties></style:style>
<style:style style:name="narrow" style:family="table-column">
  <style:table-column-properties style:rel-column-width="1*"/></style:style>
<style:style style:name="wide" style:family="table-column">
  <style:table-column-properties style:rel-column-width="5*"/></style:style>
<style:page-layout style:name="A5"><style:page-layout-properties fo:page-width="{columns * 74}mm" fo:page-height="210mm"
  fo:margin-left="12mm" fo:margin-right="12mm" fo:margin-top="12mm" fo:margin-bottom="10mm"/></style:page-layout>
</office:automatic-styles><office:master-styles><style:master-page style:name="Standard" style:page-layout-name="A5">
<style:footer>{foot}</style:footer></style:master-page></office:master-styles>
<office:body><office:text>{paragraph(title, "title")}{body}</office:text></office:body></office:document>"""
