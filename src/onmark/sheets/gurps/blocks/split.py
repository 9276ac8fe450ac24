"""Cutting a text into one piece for each creature, and finding each one's name."""

import re

from onmark.core.text import fold
from onmark.sheets.gurps.blocks import labelled_scores
from onmark.sheets.gurps.blocks.labelled_scores import DICE
from onmark.sheets.gurps.blocks.text import masked
from onmark.sheets.gurps.common.rows import within_limit

MOST_BLOCKS = 200
LONGEST_BLOCK = 30_000  # characters
_STOP = re.compile(r"(?<!\b(?:Mr|Ms|Dr|St|Lt|No))(?<!\b(?:Mrs|Sgt|Cpl|Pvt|Col|Gen))(?<!Capt)\. ")
_NOT_A_NAME = re.compile(
    r"(?:(?:primary|basic|typical|average|sample|game|combat) )?"
    r"(?:attributes|stats|statistics|characteristics|[-\d,]+ points)$"
)


def split(text: str) -> list[tuple[str, str]]:
    """Each block's name, which may be empty, and its text without the name."""
    runs = labelled_scores.runs(text, masked(text))
    heads = labelled_scores.heads(runs)
    templates = [text.rfind("\n", 0, run[0].start) + 1 for run in runs if labelled_scores.is_template(run)]
    within_limit(len(heads), MOST_BLOCKS, "stat blocks")
    floors = [0, *(run[-1].end for run in heads)]
    titles = [_block_title(text, floor, run[0].start, templates) for floor, run in zip(floors, heads, strict=False)]
    ends = [*(start for _, start, _ in titles[1:]), len(text)]
    blocks: list[tuple[str, str]] = []
    for (name, start, after), end in zip(titles, ends, strict=False):
        before = "" if blocks else text[:start]
        blocks.append((name, f"{before}\n\n{text[after:end]}"))
        within_limit(len(blocks[-1][1]), LONGEST_BLOCK, "characters in one stat block")
    return blocks


def _block_title(text: str, start: int, end: int, templates: list[int]) -> tuple[str, int, int]:
    """Where a racial template comes before the scores, the name may stand over that."""
    title = _title(text, start, end)
    template = next((at for at in templates if start < at < end), None)
    return title if title[0] or template is None else _title(text, start, template)


def _title(text: str, start: int, end: int) -> tuple[str, int, int]:
    """The name of the block whose scores begin at `end`, looked for no further back than `start`."""
    floor = max(start, end - 5000)
    if given := list(re.finditer(r"(?im)^name ?: ?([^\n;]+)", text[floor:end])):
        return given[-1][1].strip(" .,"), floor + given[-1].start(), floor + given[-1].end()
    found = _candidates(text, floor, end, first=not start)
    # The nearest with capitals, unless it is a subtitle, hard under another.
    titles = [one for one in found if all(word[0].isupper() for word in re.findall(r"[^\W\d]{4,}", one[0]))] or found
    if len(titles) > 1 and titles[0][1] - titles[1][2] == 1 and text[titles[0][2] :].startswith("\n"):
        return titles[1]
    return titles[0] if titles else ("", end, end)


def _candidates(text: str, floor: int, end: int, first: bool) -> list[tuple[str, int, int]]:
    """What could be a name, nearest first, back to the last entry of the block before."""
    found = []
    for line in reversed(list(re.finditer(r".+", text[floor:end]))):
        words, at, last = line[0], floor + line.start(), floor + line.end() == end
        stops = [stop.end() for stop in _STOP.finditer(words.rstrip(". "))]
        if stops and not first and (last or ":" in words):  # the block before ends on this line
            words, at = words[stops[-1] :], at + stops[-1]
        elif stops and (last or (first and len(words) < 40)):
            words = words[: stops[0] - 2]
        name = re.sub(r"(?i)\s*[(\[][^()\[\]]*\d[^()\[\]]*[)\]]|[ ,]+[-\d,]+ points|\battributes:", "", words)
        name = name.strip(" :;,-(." if last else " :;,-(")
        if (first or at > floor) and _is_name(name):
            found.append((name, at, at + len(re.sub(r"[(\[][^()\[\]]*\d.*", "", words))))
        if not first and (stops or not last) and re.match(r"[^.]{1,60}:|.*\dd\b", line[0]):
            break
    return found


def _is_name(words: str) -> bool:
    short = len(words) <= 60 and len(words.split()) <= 8 and re.search(r"[^\W\d]", words)
    return bool(short) and not (
        re.search(r"[:;]|[.!?]$", words) or DICE.search(words) or _NOT_A_NAME.match(fold(words))
    )
