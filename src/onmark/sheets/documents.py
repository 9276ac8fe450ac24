"""JSON and XML from strangers: parsed within limits, with errors that name the place."""

import json
import re
from typing import TYPE_CHECKING, Any

from onmark.core.errors import Refused
from onmark.core.limits import DEEPEST_NESTING

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MOST_VALUES = 300_000  # in a JSON file
MOST_MARKS = 300_000  # tags and attributes in an XML file
_TOO_DEEP = f"the file is nested deeper than the limit of {DEEPEST_NESTING} levels"


def load_json(text: str) -> Any:
    # Counted before parsing, since it is the parsed values that fill the memory.
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise Refused(f"the file holds more than the limit of {MOST_VALUES:,} values")
    try:
        document = json.loads(text, strict=False)
    except RecursionError:
        raise Refused(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise Refused(f"the JSON is cut short at line {error.lineno}; save or copy the file again") from None
        raise Refused(f"the JSON is broken at line {error.lineno}, column {error.colno}: {error.msg.lower()}") from None
    except ValueError:
        raise Refused("the JSON holds a number that is thousands of digits long") from None
    level = [document]
    for _ in range(DEEPEST_NESTING + 1):
        holders = [one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list)]
        if not holders:
            return document
        level = [value for holder in holders for value in holder]
    raise Refused(_TOO_DEEP)


def load_xml(text: str) -> "Element":
    """The root, with namespaces taken off the tags. The text is already decoded, so its declaration is dropped."""
    from xml.etree.ElementTree import Element, ParseError, TreeBuilder
    from xml.parsers.expat import ErrorString

    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    if text.count("<") + text.count("=") > MOST_MARKS:
        raise Refused(f"the file holds more than the limit of {MOST_MARKS:,} tags and attributes")
    # The parser copies a namespace into every name that uses it.
    if re.search(r"""\sxmlns[^\s=]*+\s*+=\s*+(?:"[^"]{101}|'[^']{101})""", text):
        raise Refused("the XML has a namespace longer than the limit of 100 characters")
    builder, depth = TreeBuilder(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > DEEPEST_NESTING:
            raise Refused(_TOO_DEEP)
        builder.start(tag.rpartition("}")[2], attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.rpartition("}")[2])

    parser = DefusedXMLParser(target=builder, forbid_dtd=True)
    expat = parser.parser
    expat.ordered_attributes, expat.StartElementHandler, expat.EndElementHandler = False, start, end
    declaration = re.match(r"\s*<\?xml[^>]{0,200}>", text, re.IGNORECASE)
    skipped = declaration.end() if declaration else 0
    try:
        parser.feed("\n" * text.count("\n", 0, skipped))  # so that errors keep their line numbers
        for place in range(skipped, len(text), 2**22):
            parser.feed(text[place : place + 2**22])
        root: Element = parser.close()
    except DefusedXmlException:
        raise Refused("the XML has a DOCTYPE or entities of its own, which no character sheet needs") from None
    except ParseError as error:
        cause = ErrorString(error.code)
        if cause.startswith(("no element", "unclosed")):
            raise Refused(f"the XML is cut short at line {error.position[0]}; save or copy the file again") from None
        raise Refused(f"the XML is broken at line {error.position[0]}: {cause}") from None
    return root
