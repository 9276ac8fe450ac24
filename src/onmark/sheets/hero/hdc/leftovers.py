"""The last pass over a sheet, which names whatever no rule has played and no warning has named."""

from xml.etree.ElementTree import Element

from onmark.sheets.hero.hdc.entries import Entry
from onmark.sheets.hero.hdc.reading import Reading

_ABOUT_THE_SHEET = "BASIC_CONFIGURATION CHARACTER_INFO RULES TEMPLATE IMAGE NOTES"
_LOOKS_AND_STANDING = """COM FRINGE_BENEFIT WELL_CONNECTED FAVOR ANONYMITY FALSEIDENTITY ACCESS COMPUTER_LINK CONTACT
    MONEY DEEP_COVER REPUTATION DEPENDENTNPC MONEYDISAD SOCIALLIMITATION DISTINCTIVEFEATURES RIVALRY HUNTED
    PSYCHOLOGICALLIMITATION"""
_PEACEFUL_SKILLS = """ACTING ANIMAL_HANDLER ARMORSMITH BRIBERY BUGGING BUREAUCRATICS CHARM CLIMBING COMPUTER_PROGRAMMING
    CONCEALMENT CONVERSATION CRAMMING CRIMINOLOGY CRYPTOGRAPHY DEDUCTION DEMOLITIONS DISGUISE ELECTRONICS
    FORENSIC_MEDICINE FORGERY GAMBLING HIGH_SOCIETY INTERROGATION INVENTOR JACK_OF_ALL_TRADES KNOWLEDGE_SKILL LANGUAGES
    LINGUIST LIPREADING LOCKPICKING MECHANICS MIMICRY NAVIGATION ORATORY PERSUASION PROFESSIONAL_SKILL RESEARCH SCHOLAR
    SCIENCE_SKILL SCIENTIST SECURITY_SYSTEMS SEDUCTION SHADOWING STREETWISE SURVIVAL SYSTEMS_OPERATION TRACKING TRADING
    TRANSPORT_FAMILIARITY TRAVELER VENTRILOQUISM WEAPONSMITH"""
_NO_BEARING = frozenset(f"{_ABOUT_THE_SHEET} {_LOOKS_AND_STANDING} {_PEACEFUL_SKILLS}".split())
_OTHER_MOVEMENT = ("SWIMMING", "LEAPING")


def name_leftovers(reading: Reading, root: Element, sections: tuple[str, ...]) -> None:
    unread = set(sections)  # only the first of each name is read
    for element in root:
        section = Entry(element)
        if section.tag in unread:
            unread.remove(section.tag)
            for child in element:
                _sweep(reading, Entry(child), owner=None)
        elif section.tag not in _NO_BEARING and (len(element) or element.attrib or (element.text or "").strip()):
            reading.unplayed.append(f"the section {section.label}")


def _sweep(reading: Reading, entry: Entry, owner: Entry | None) -> None:
    """`owner` is the purchase that this is a part of."""
    if entry.element in reading.settled or entry.id in _NO_BEARING:
        return
    if entry.tag in _OTHER_MOVEMENT and entry.text("LEVELS") in ("", "0"):
        return
    if entry.element in reading.used or entry.tag == "LIST" or entry.id == "COMPOUNDPOWER":
        for child in entry.element:
            _sweep(reading, Entry(child), owner or entry)
    elif owner is not None:
        reading.unplayed.append(f"{entry.described()}, of {owner.label}")
    elif entry.tag == "DISAD":
        reading.unplayed.append(entry.described())
    else:
        reading.skip(entry)
