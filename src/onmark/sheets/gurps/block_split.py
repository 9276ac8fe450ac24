"""Cutting a text into one piece for each creature, and finding each one's name."""

import re

from onmark.core.text import fold
from onmark.sheets.gurps import block_scores
from onmark.sheets.gurps.block_scores import DICE
from onmark.sheets.gurps.block_text import masked
from onmark.sheets.gurps.rows import within_limit

MOST_BLOCKS = 200
LONGEST_BLOCK = 30_000  # characters
_NOT_A_NAME = re.compile(r"(?:primary |basic )?(?:attributes|stats|statistics|characteristics|[-\d,]+ points)$")


def split(text: str) -> list[tuple[str, str]]:
    """Each block's name, which may be empty, and its text without the name."""
    heads = block_scores.heads(block_scores.runs(text, masked(text)))
    within_limit(len(heads), MOST_BLOCKS, "stat blocks")
    floors = [0, *(run[-1].end for run in heads)]
    titles = [_title(text, floor, run[0].start) for floor, run in zip(floors, heads, strict=False)]
    ends = [*(start for _, start, _ in titles[1:]), len(text)]
    blocks: list[tuple[str, str]] = []
    for (name, start, after), end in zip(titles, ends, strict=False):
        before = "" if blocks else text[:start]
        blocks.append((name, f"{before}\n\n{text[after:end]}"))
        within_limit(len(blocks[-1][1]), LONGEST_BLOCK, "characters in one stat block")
    return blocks


def _title(text: str, start: int, end: int) -> tuple[str, int, int]:
    """The name of the block whose scores begin at `end`, looked for no further back than `start`."""
    floor = max(start, end - 5000)
    if given := list(re.finditer(r"(?im)^name ?: ?([^\n;]+)", text[floor:end])):
        return given[-1][1].strip(" .,"), floor + given[-1].start(), floor + given[-1].end()
    for line in reversed(list(re.finditer(r".+", text[floor:end]))):
        words, at, last = line[0], floor + line.start(), floor + line.end() == end
        stop = words.rstrip(". ").rfind(". ") if start and (last or ":" in words) else -1
        if stop >= 0:  # the block before ends on this line
            words, at = words[stop + 2 :], at + stop + 2
        elif last or not start:
            words = words.partition(". ")[0] if last or len(words) < 40 else words
        name = re.sub(r"(?i)\s*[(\[][^()\[\]]*\d[^()\[\]]*[)\]]|[ ,]+[-\d,]+ points|\battributes:", "", words)
        name = name.strip(" :;,-(" + "." * last)
        if (at > start or not start) and _is_name(name):
            return name, at, at + len(re.sub(r"[(\[][^()\[\]]*\d.*", "", words))
        if start and not last and re.match(r"[^.]{1,60}:|.*\dd\b", words):
            break
    return "", end, end


def _is_name(words: str) -> bool:
    short = len(words) <= 60 and len(words.split()) <= 8 and re.search(r"[^\W\d]", words)
    return bool(short) and not (
        re.search(r"[:;]|[.!?]$", words) or DICE.search(words) or _NOT_A_NAME.match(fold(words))
    )
