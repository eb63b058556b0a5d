"""Reading and writing Word's XML, in whichever of its namespaces."""

from lxml import etree


def attribute(element: etree._Element, name: str) -> str:
    return str(element.get(_qualified(element, name), ""))


def value(parent: etree._Element, path: str) -> str | None:
    element = parent.find(path)
    return None if element is None else attribute(element, "val")


def insert(parent: etree._Element, at: int, tag: str, its_value: str | None = None) -> etree._Element:
    element = etree.Element(_qualified(parent, tag))
    if its_value is not None:
        element.set(_qualified(parent, "val"), its_value)
    parent.insert(at, element)
    return element


def _qualified(beside: etree._Element, name: str) -> str:
    return f"{{{etree.QName(beside).namespace}}}{name}"
