"""A pasted stat block as plain lines: markup taken off, and tables written out as labels and values."""

import re
from html import unescape
from itertools import pairwise

from onmark.core.text import fold, one_line, plain

_BREAKS = r"br|p|div|li|tr|h\d|\*"
_TAGS = (
    r"b|i|u|s|em|strong|span|font|size|color|url|a|quote|code|pre|list|ul|ol|table|tbody|thead|center|spoiler|indent"
)
_HEADINGS = {"st", "dx", "iq", "ht", "hp", "fp", "will", "per", "speed", "move", "dodge", "parry", "block", "dr", "sm"}
_DEFENCE = r"(?:\d{1,3}[uf]?\b|n/?a\b|none\b|no\b|-+)"
_SHARED_LABEL = re.compile(
    rf"\b(?P<labels>(?:dodge|parry|block)(?: ?/ ?(?:parry|block)){{1,2}}):? ?"
    rf"(?P<values>{_DEFENCE}(?: ?/ ?{_DEFENCE}){{0,2}})(?P<remark> \([^()]{{1,60}}\))?",
    re.IGNORECASE,
)
_CELLS = re.compile(r"\s*(?:\|+|\t+)\s*")


def plain_lines(text: str) -> str:
    """A blank line is a hard break; a single newline may only be where a long line was wrapped."""
    text = re.sub(r"\s*[<\[]/t[dh][>\]]\s*", "|", re.sub(r"\s{60,}", "\n\n", text), flags=re.IGNORECASE)
    text = re.sub(rf"[<\[]/?(?:{_BREAKS})(?:[ =/][^<>\[\]]{{0,200}})?[>\]]", "\n", text, flags=re.IGNORECASE)
    text = re.sub(rf"[<\[]/?(?:{_TAGS}|t[dh])(?:[ =][^<>\[\]]{{0,200}})?[>\]]", "", text, flags=re.IGNORECASE)
    text = plain(unescape(re.sub(r"&#\d{8,}", " ", text)))
    text = re.sub(r"\*\*+|__+|'''?|`+|==+|~~", "", text)
    text = re.sub(r"(?<![\w*])([*_])(\w[^*_\n]{0,80})\1", r"\2", text)
    text = re.sub(r"(?m)^[ |:+]*+---[- |:+]*+$\n?|^[ >]*>", "", text)
    text = re.sub(r"(?m)^[ \t]*(?:#+|[-*+](?=\s)|[•◦▪●■])", "\n", text)
    text = _SHARED_LABEL.sub(_each_defence, text)
    text = re.sub(r"\((ST\W{0,2}\d+\W[^()]{0,200}?\bDX\W{0,2}\d[^()]{0,300})\)", r" \1 ", text)  # scores in brackets
    text = re.sub(r"([A-Za-z]{2})- ?\n([a-z])", r"\1\2", text)
    text = re.sub(r"(?<=\w) ?\n(?=\(\d\d?\))|(?<=\d\)) ?\n(?=\d+d)", " ", text)  # an attack broken at its skill
    lines = (one_line(re.sub("[|•·]", " ", line)) for line in _without_tables(text.split("\n")))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines))


def _each_defence(found: re.Match[str]) -> str:
    """`Parry/Block: 10/11`, written out. One number is for both, but bare hands do not block."""
    labels, remark = re.split(r" ?/ ?", found["labels"].title()), found["remark"] or ""
    values = re.findall(_DEFENCE, found["values"], re.IGNORECASE)
    if len(values) == 1 and "Dodge" not in labels:
        labels, values = ["Parry"] if "unarmed" in fold(remark) else labels, values * len(labels)
    pairs = zip(labels, values, strict=False)
    return " ".join(f"{label}: {value}{remark * (label == 'Parry')}" for label, value in pairs)


def _without_tables(lines: list[str]) -> list[str]:
    found: list[str] = []
    heads: list[str] = []
    for line in lines:
        cells = _CELLS.split(line.strip(" |\t")) if re.search(r"[|\t]", line) else line.split()
        names = [fold(cell).strip(":.").removeprefix("basic ") for cell in cells]
        scores = len(_HEADINGS.intersection(names)) >= 3 and not re.search(r"\d", line)
        if scores or ("damage" in names and {"skill", "level"} & set(names) and not re.search(r"\d", line)):
            heads = names
        elif heads and len(cells) == len(heads) and re.search(r"\d", line) and not _HEADINGS.intersection(names):
            found += _row(dict(zip(heads, cells, strict=True)))
        else:
            heads = heads if not line.strip() else []
            found.append(line)
    return found


def _row(cells: dict[str, str]) -> list[str]:
    first = next(iter(cells))
    name = "" if first in _HEADINGS else cells.pop(first)
    if _HEADINGS.intersection(cells) - {"parry", "block", "st"}:
        return ["", name, "; ".join(f"{head}: {cell}" for head, cell in cells.items())]
    skill, damage = cells.pop("skill", "") or cells.pop("level", ""), cells.pop("damage", "")
    # In brackets, a weapon's Parry or ST is not taken for the start of the next block's scores.
    more = "; ".join(f"{head} {cell}" for head, cell in cells.items() if cell.strip("-"))
    return ["", f"{name} ({skill}): {damage}. ({more})." if more else f"{name} ({skill}): {damage}.", ""]


def masked(text: str) -> str:
    """The text with whatever is inside brackets blotted out, so that every position stays as it was."""
    for _ in range(3):
        text = re.sub(r"\([^()]{0,400}\)|\[[^\[\]]{0,100}\]", lambda found: "\0" * len(found[0]), text)
    return text


def clauses(text: str) -> list[str]:
    """The items of a list, whether they are parted by semicolons, commas or lines."""
    mask = masked(text)
    wrapped = len(re.findall("[;,]", mask)) >= max(1, len(re.findall(r"\S\n\S", mask)))
    breaks = r"[;,](?!\s*\d+\b(?!°))|(?<!\b[Vv][Ss])\.(?=\s|$)|" + (r"\n\n" if wrapped else r"\n")
    ends = [0, *(found.end() for found in re.finditer(breaks, mask)), len(text)]
    pieces = (" ".join(text[start:end].split()).strip(";,. ") for start, end in pairwise(ends))
    return [re.sub(r"^and ", "", piece)[:300] for piece in pieces if re.search(r"\w", piece)]
