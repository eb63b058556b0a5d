"""Checks the stylesheets and scripts against MDN's browser-compat-data, for the oldest browsers that we support.

    npm install --no-save --prefix .venv @mdn/browser-compat-data
    python scripts/check_browsers.py .venv/node_modules/@mdn/browser-compat-data/data.json

Scripts are checked by name: a word is reported if no feature of that name works in all of those browsers.
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

STATIC = Path(__file__).resolve().parent.parent / "static"
OLDEST = {"safari_ios": "16", "chrome_android": "111", "samsunginternet_android": "22", "firefox": "126"}

# What we use although an old browser lacks it, and what happens there.
HARMLESS = {
    "cursor resize scrollbar-width": "for a mouse",
    "user-select print-color-adjust": "the prefixed one stands beside it",
    "-webkit-tap-highlight-color :-moz-progress-bar :-webkit-progress-bar :-webkit-progress-value": "each has its own",
    "color-mix()": "tokens.css has a plain colour for the wash; the other tints are left out",
    "field-sizing": "a margin note scrolls inside its box",
    "contextmenu": "a tap after “Mend a button” does the same",
    "@page": "the printer's own margins",
    "userActivation hasBeenActive vibrate popover popoverTargetElement": "used only if it is there",
    "share canShare standalone number": "used only if it is there, or our own",
    "cast pose side tile": "our own, on the table display",
    "moveBefore parseHTMLUnsafe": "htmx has a fallback",
    "adoptedStyleSheets replaceSync createHTML createScript": "in parts of htmx that we do not use",
    "startViewTransition canIntercept hashChange navigationType": "in parts of htmx that we do not use",
    "capture changed config delay entry lines path redraw results s": "only the name is alike",
    "session since sourceElement touched transition": "only the name is alike",
    "wheel -webkit-touch-callout -webkit-user-drag :selection": "each is for one kind of device, on a map",
    "firesTouchEvents sourceCapabilities": "Leaflet uses them only if they are there",
    "addHandler attribution equals expand isValid layer layers pad run subtract watch": "Leaflet's own",
    "marginLeft marginTop maxWidth opacity when": "only the name is alike",
}
ALLOWED = " ".join(HARMLESS).split()

Node = dict[str, Any]


def lacking(feature: Node) -> list[str]:
    def number(version: str) -> tuple[int, ...]:
        return tuple(map(int, re.findall(r"\d+", version))) or (9999,)

    def works(statement: Node, oldest: str) -> bool:
        added = statement["version_added"]
        is_plain = not {"flags", "prefix", "alternative_name"} & statement.keys()
        removed = "version_removed" in statement and number(statement["version_removed"]) <= number(oldest)
        return bool(added) and is_plain and not removed and number(added) <= number(oldest)

    support = feature["__compat"]["support"]
    statements = {name: each if isinstance(each, list) else [each] for name, each in support.items()}
    return [name for name, oldest in OLDEST.items() if not any(works(each, oldest) for each in statements[name])]


def features(node: Node) -> Iterator[tuple[str, Node]]:
    for name, child in node.items():
        if name != "__compat":
            if "__compat" in child:
                yield re.sub(r"_(static|event)$", "", name), child
            yield from features(child)


def by_name(*trees: Node) -> dict[str, list[Node]]:
    found = defaultdict(list)
    for tree in trees:
        for name, feature in features(tree):
            found[name].append(feature)
    return found


def used_in_styles(text: str, css: Node) -> Iterator[tuple[str, list[Node]]]:
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    types, selectors, rules = by_name(css["types"]), by_name(css["selectors"]), by_name(css["at-rules"])
    for name, value in re.findall(r"[{;]\s*([a-z-]+):([^;{}]+)(?=[;}])", text):
        if known := css["properties"].get(name):
            yield name, [known]
            yield from ((f"{name}: {word}", [known[word]]) for word in re.findall(r"[a-z-]+", value) if word in known)
        yield from ((f"{word}()", types[word]) for word in re.findall(r"([a-z-]+)\(", value))
        yield from ((unit, types[unit]) for unit in re.findall(r"(?<![#\w])[\d.]+([a-z]+)\b", value))
    yield from ((f":{name}", selectors[name]) for name in re.findall(r":([a-z-]+)(?=[^;{}]*\{)", text))
    yield from ((f"@{name}", rules[name]) for name in re.findall(r"@([a-z-]+)", text))
    if re.search(r"@media[^{]*[<>]", text):
        yield "range syntax", rules["range_syntax"]


def used_in_scripts(text: str, known: dict[str, list[Node]]) -> Iterator[tuple[str, list[Node]]]:
    text = re.sub(r"(?m)(^|\s)// .*", "", text)
    events = re.findall(r'Listener\(\s*"(\w+)"', text)
    code = re.sub(r'"[^"\n]*"', "", text)
    members, constructors = re.findall(r"\.(\w+)", code), re.findall(r"\b([A-Z]\w+)[.(]", code)
    yield from ((name, known.get(name, [])) for name in events + members + constructors)


def main(data_file: str) -> None:
    data = json.loads(Path(data_file).read_text(encoding="utf-8"))
    scripted = by_name(data["api"], data["javascript"]["builtins"])
    faults, checked = set(), set()
    for path in sorted([*STATIC.rglob("*.css"), *STATIC.rglob("*.js")]):
        text = path.read_text(encoding="utf-8")
        used = used_in_styles(text, data["css"]) if path.suffix == ".css" else used_in_scripts(text, scripted)
        for name, candidates in used:
            checked.update([name] if candidates else [])
            if candidates and all(map(lacking, candidates)) and name.partition(": ")[0] not in ALLOWED:
                faults.add(f"{path.relative_to(STATIC)}: {name} is missing in {', '.join(lacking(candidates[0]))}")
    print("\n".join(sorted(faults)) or f"{len(checked)} features work in the oldest browsers, or fail harmlessly.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main(*sys.argv[1:])
