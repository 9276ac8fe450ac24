"""A weapon that is set out at length, as a vehicle's are: its name and a description, then a line for each figure."""

import re
from dataclasses import dataclass, field

from onmark.core.text import excerpt
from onmark.sheets.palladium.fields import NEXT_LABEL
from onmark.sheets.palladium.payloads import BURST, burst_size_in
from onmark.sheets.palladium.reading import Reading
from onmark.sheets.palladium.words import DICE, pattern

_FIGURE = pattern(
    r"(?:(?P<damage>(?:mega-)?damage)|(?P<played>(?:max(?:imum)? )?(?:effective )?range|rate of fire|payload"
    r"|blast radius)|(?P<idle>(?:primary |secondary )?purpose|weight)|(?P<kinds>missile type)): ?(?P<value>.*)"
)
_HEAD = re.compile(r"(?P<name>[A-Z][^:.()\n]{1,60}?)(?: ?\([^()\n]{0,60}\))?(?::(?P<about>.*)|$)")
_AT_LENGTH = pattern(r"^(?:(?:primary )?purpose|missile type|rate of fire):")
_SHOT = pattern(rf"(?P<dice>{DICE})(?P<scale> ?(?:mdc?|sdc)\b)?")
_BETWEEN_SHOTS = pattern(r";|[,.] |\bor\b")


@dataclass
class _Entry:
    name: str
    about: str
    lines: list[str]  # as they were
    figures: list[str] = field(default_factory=list)  # each with its wrapped lines joined


def shortened(reading: Reading, block: str) -> str:
    """The block, with each such weapon on one line that starts with its name and its dice."""
    if not _AT_LENGTH.search(block):
        return block
    entries = [_Entry("", "", [])]
    for line in block.split("\n"):
        last, head = entries[-1], _HEAD.fullmatch(line)
        if last.name and _FIGURE.fullmatch(line):
            last.figures.append(line)
        elif not line or NEXT_LABEL.match(line):
            entries.append(last := _Entry("", "", []))
        elif head and (head["about"] is not None or not (last.name and line.count(" ") > 5)):
            entries.append(last := _Entry(head["name"], head["about"] or "", []))
        elif last.figures:
            last.figures[-1] += f" {line}"
        else:
            last.about += f" {line}"
        last.lines.append(line)
    return "\n".join(line for entry in entries for line in _on_one_line(reading, entry) or entry.lines)


def _on_one_line(reading: Reading, entry: _Entry) -> list[str]:
    """Nothing, if it is no such weapon."""
    figures = [found for line in entry.figures if (found := _FIGURE.fullmatch(line))]
    damage = next((one for one in figures if one["damage"] and _SHOT.search(one["value"])), None)
    # A launcher's "Damage: Varies" leaves the dice to its kinds of missile.
    damage = damage or next((one for one in figures if one["kinds"] and _SHOT.search(one["value"])), None)
    if damage is None or _SHOT.search(entry.about) or not any(map(_AT_LENGTH.match, entry.figures)):
        return []
    mega = any((one["damage"] or "").lower().startswith("mega") for one in (figures if damage["kinds"] else [damage]))
    shots, others = _shots(damage["value"], mega)
    others += [one[0] for one in figures if one is not damage and not (one["played"] or one["idle"])]
    if others or re.search(r"\d", entry.about):
        reading.unread.append(excerpt(f"{entry.name}: {'; '.join([*others, entry.about.strip()]).strip('; ')}", 300))
    played = [re.sub(r"[.;] ", ", ", one[0]).rstrip(".") for one in figures if one["played"]]
    played = [re.sub(r"(?i)^[a-z ]*range:", "Range:", one) for one in played]
    return [". ".join([f"{entry.name}: {shots}", *played]) + "."]


def _shots(text: str, mega: bool) -> tuple[str, list[str]]:
    """The first single shot and the first burst, and the clauses about anything else."""
    single, burst, others = "", "", []
    for clause in filter(None, (one.strip(" .") for one in _BETWEEN_SHOTS.split(text))):
        found, is_burst = _SHOT.search(clause), BURST.search(clause)
        if found is None or (burst if is_burst else single) or len(_SHOT.findall(clause)) > 1:
            others.append(clause)
        if found is None:
            continue
        dice = found["dice"] + (found["scale"] or (" MD" if mega else ""))
        if is_burst and not burst:
            size = burst_size_in(clause) or burst_size_in(text)
            burst = f"{dice} per {size} round burst" if size else f"{dice} per burst"
        elif not is_burst:
            single = single or dice
    return ", ".join(filter(None, (single, burst))), others
