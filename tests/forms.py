"""Using a page's own forms without a browser. `visit` is the fixture."""

import re
from html import unescape


def form_with(page, label):
    """The address, the hidden fields and the other fields' names of the first form that has this button."""
    forms = re.findall(r'<form hx-post="([^"]+)"(.*?)</form>', page.text, re.DOTALL)
    address, form = next(found for found in forms if f">{label}</button>" in found[1])
    hidden = {name: unescape(value) for name, value in re.findall(r'"hidden" name="(\S+)" value="(.*?)"', form)}
    return address, hidden, set(re.findall(r' name="(.*?)"', form))


def press(visit, person, label, page="", **typed):
    address, hidden, names = form_with(visit(person, page), label)
    assert set(typed) <= names
    reply = visit(person, address, hidden | typed)
    assert reply.status_code == 204, reply.text
