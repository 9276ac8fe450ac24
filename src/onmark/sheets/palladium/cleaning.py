"""Pasted text made plain: no markup, tables turned into labels, scanning errors mended, abbreviations undotted.

Every pattern here and in the rest of the reader has bounded repeats, so that time grows only with the text's length.
"""

import html
import re
import unicodedata

from onmark.core.text import plain
from onmark.sheets.palladium.words import COUNT, LABEL_WORD, pattern

_TAGS = (
    "a|b|i|u|s|em|strong|span|font|small|big|sup|sub|tt|code|center|left|right|justify|indent|color|colour|size|url"
    "|img|spoiler|quote|blockquote|table|tbody|thead|list|ul|ol|dl|dd|pre|body|html|section|article"
)
_BREAK = pattern(r"[<\[]/?(?:br|p|div|li|tr|h[1-6r]|dt|caption|\*)(?:[ =:][^<>\[\]\n]{0,200})?/?[>\]]")
_CELL = pattern(r"\s{0,40}[<\[]t[dh](?:[ =][^<>\[\]\n]{0,200})?[>\]]\s{0,40}")
_TAG = pattern(rf"[<\[]/?(?:{_TAGS}|t[dh])(?:[ =:][^<>\[\]\n]{{0,300}})?/?[>\]]|<!--.{{0,300}}?-->")
_LINK = re.compile(r"\[([^\[\]\n]{1,100})\]\((?:https?:|/|#)[^()\n]{0,300}\)")
_EMPHASIS = re.compile(r"\*\*+|(?<![\d ])\*|\*(?! ?\d)|`|~~|'{2,}|\\(?=\W)|_{2,}|(?<!\w)_|_(?!\w)")
_BULLET = re.compile(
    r"^ ?(?:(?:[>•·▪●◦‣■□►*]|#+(?! ?(?:of|att))|={2,}|[-+o](?= +[^\d\s]| +\d+[dD ])"
    r"|\d{1,2}[.)](?= +[A-Za-z]))\s{0,3}){1,4}",
    re.I,
)
_RULE = re.compile(r"[-=_*~#|:+ ]*")
_ABBREVIATIONS = (
    *("SDC", "MDC", "PPE", "ISP", "OCC", "RCC", "APM"),
    *("MD", "HP", "AR", "IQ", "ME", "MA", "PS", "PP", "PE", "PB", "WP", "HF"),
)
_LOOKALIKES = {"I": r"(?<!\d)[I1l]", "S": r"(?:S|(?<![\d+-])5)"}  # of a first letter, in a scan
_SPELLINGS = [_LOOKALIKES.get(word[0], word[0]) + r"\. ?" + r"[.,] ?".join(word[1:]) for word in _ABBREVIATIONS]
_DOTTED = pattern(rf"(?<![A-Za-z])(?:({')|('.join(_SPELLINGS)}))(?![A-Za-z])\.?")
_SAID_TWICE = pattern(
    r"\b(armou?r rating|hit points|(?:structural |mega-)damage capacity|potential psychic energy|inner strength points"
    r"|horror factor|ppe|isp) \((?:ar|hp|[sm]dc|ppe|isp|hf|potential psychic energy|inner strength(?: points)?)\)"
)
_KEY_WORDS = ("melee", "attacks", "strike", "parry", "dodge", "initiative", "damage", "points", "bonuses")
_BROKEN_WORD = pattern(rf"\b(?:{'|'.join(' ?'.join(word) for word in _KEY_WORDS)})\b")  # a scan's stray spaces
_SCANNED_DICE = re.compile(
    r"(?<![A-Za-z0-9])(?P<count>[Il!1][O0]?|\d{1,4})? ?(?<![A-Za-z] )[Dd] ?(?P<sides>[Il1][Oo0]{1,2}|2[Oo]|\d{1,4})"
    r"|(?<![A-Za-z0-9])(?P<one>[Il]) [Dd](?P<faces>\d{1,3})"
)
_TIMES = re.compile(r"(?<=D)(\d{1,4})\)? {0,2}[xX*] {0,2}((?:[Il!1] ?[Oo0](?:,?[Oo0]){0,5}(?![A-Za-z]{2}))|\d{1,7})")
_THOUSANDS = re.compile(  # in dice, as in 1D4x1,000
    r"(?<=\dD)\d{1,4}\)?(?: {0,2}[xX*+] {0,2}\d{1,7}(?:,\d{3}\b(?! (?:rounds|shots|feet|foot|ft))){0,2}){1,2}"
)
_DIGITS = str.maketrans("Il!Oo", "11100", " ,")
_SCANNED_NUMBER = re.compile(r"(?<![\w'-])(?=[OlI]{0,2}\d)[\dOlI]{2,4}(?![\w'])|(?<=\+)[lI](?= (?:to|on)\b)")
_LABEL_CELL = pattern(rf"(?:{LABEL_WORD}|name|level|spd|speed|ppe|isp|hf|damage|dmg):?")
_CSV = re.compile(r"[^\d,;:|]{0,40}[^\d,;:| ][,;](?!.*[,;] )\S")  # a spreadsheet's row has no space after its commas
_VALUE_BELOW = pattern(rf"^({LABEL_WORD}(?: bonus)?):?\n\n?(?=(?:[+-]?\d[\dDx+/, ]{{0,20}}|{COUNT})\.?$)")
_WEAPON_HEAD = pattern(r"(?:weapon|attack|name|item|type)s?(?: name)?")
_DAMAGE_HEAD = pattern(r"(?:mega-?)?(?:damage|dmg|dam)\.?|md")


def cleaned(text: str) -> str:
    text = re.sub("[\ufb00-\ufb06\uff01-\uff5e…]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = _without_markup(plain(text))
    text = re.sub(r"(?<=[A-Za-z]{2})- ?\n ?(?=[a-z]{2}|[A-Z]{2,}\b(?!\.[A-Z]|:))", "", text)
    text = re.sub(r"(?i)\bhand ?-?to-? ?hand\b", "hand to hand", text)
    text = re.sub(r"(?i)\bmega[- ]?\n?damage\b", "mega-damage", text)
    text = re.sub(r"(?i)\bevery other (?=melee|round)", "every 2 ", text)
    text = _DOTTED.sub(lambda found: _ABBREVIATIONS[(found.lastindex or 1) - 1] + _stop(found), text)
    text = _SAID_TWICE.sub(r"\1", _BROKEN_WORD.sub(lambda found: found[0].replace(" ", ""), text))
    text = re.sub(r"(?<![\w)+] )(?<![\w)])([+-]) (?=[\dlI]\b|\d)|(\+) (?=\d{1,2} (?i:to|on)\b)", r"\1\2", text)
    text = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), _SCANNED_DICE.sub(_dice, text))
    text = _TIMES.sub(_times, text)
    text = _SCANNED_NUMBER.sub(lambda found: found[0].translate(_DIGITS), text)
    return _VALUE_BELOW.sub(r"\1: ", "\n".join(_untabled(text.split("\n"))))


def _stop(found: re.Match[str]) -> str:
    """The last dot of "M.D." may also end a sentence."""
    after = found.string[found.end() : found.end() + 3]
    ends = found[0].endswith(".") and found[0][0] in "MmSs" and re.match(r" [A-Z][a-z]", after)
    return "." if ends and re.search(r"\d ?$", found.string[max(0, found.start() - 2) : found.start()]) else ""


def _dice(found: re.Match[str]) -> str:
    if re.match(r"[A-WYZa-wyz]", after := found.string[found.end() : found.end() + 2]) and after.lower() not in (
        "md",
        "sd",
    ):
        return found[0]
    count = found["count"] or found["one"]
    if not count and " " in found[0].strip():
        return found[0]
    space = " " if found[0].startswith(" ") else ""
    sides = (found["sides"] or found["faces"]).translate(_DIGITS)
    return f"{space}{(count or '1').translate(_DIGITS)}D{sides}" + (" " if after.lower() in ("md", "sd") else "")


def _times(found: re.Match[str]) -> str:
    return f"{found[1]}x{found[2].translate(_DIGITS)}" + (")" if ")" in found[0] else "")


def _without_markup(text: str) -> str:
    text = re.sub(r"\x1b\[[\d;]{0,20}m", "", text)  # a terminal's colours
    text = re.sub(r"[^\S\n\t]", " ", re.sub(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]", " ", text.replace("\r\n", "\n")))
    text = re.sub(r" {3,}", "  ", text)
    text = _BREAK.sub(_line_break, _CELL.sub(" | ", _LINK.sub(r"\1", text)))
    text = plain(html.unescape(re.sub(r"&#\w{9,}", " ", _TAG.sub("", text))))
    text = re.sub(r" ?\x1e[\x1e \t]*\n?[ \t\x1e]*", "\n", re.sub(r"\n[ \t]{0,20}\x1e", "\x1e", text))
    text = text.replace("[", "(").replace("]", ")").replace("│", "|")
    lines = []
    for line in text.split("\n"):
        if _RULE.fullmatch(line):
            lines += [] if "|" in line or "+" in line else [""]
            continue
        line = re.sub(r"^ ?(?:-{2,}+|(?:-=)++-?) ?([^-]{1,60})[-=]{2,}$", r"\1", line)
        line = _EMPHASIS.sub("", _BULLET.sub("", line.strip(" ")))
        line = re.sub(r" ?(?:\.{3,}|(?:\. ){3,}|(?<= )\.{1,2} (?=[+-]?\d)) ?", ": ", line).replace(":: ", ": ")
        lines.append(re.sub(r" [•·] ", "; ", line).strip(" =#").replace(" :", ":"))
    return "\n".join(lines)


def _line_break(found: re.Match[str]) -> str:
    """A run of tags makes one new line, but a heading or a rule starts afresh."""
    return "\n\n" if re.match(r"(?i).h[1-6r]", found[0]) else "\x1e"


def _cells(line: str) -> list[str]:
    if _CSV.match(line):
        return [cell.strip('"') for cell in re.split(r"[,;]", line.rstrip(",;"))]
    if "|" in line:
        return [cell.strip() for cell in line.strip().strip("|").split("|")]
    return [cell.strip() for cell in re.split(r"\t|  ", line.strip())]


def _untabled(lines: list[str]) -> list[str]:
    """A row of labels over rows of values, or labels beside their values, becomes `label: value`."""
    found: list[str] = []
    place = 0
    while place < len(lines):
        heads = _cells(lines[place])
        if len(heads) == 1 and all(_LABEL_CELL.fullmatch(word) for word in lines[place].split()[:40]):
            heads = lines[place].split()
        weapons = len(heads) > 1 and _WEAPON_HEAD.fullmatch(heads[0]) and any(map(_DAMAGE_HEAD.fullmatch, heads))
        labels = sum(bool(_LABEL_CELL.fullmatch(head)) for head in heads[:40])
        rows = _rows(lines, place + 1, len(heads)) if weapons or (labels > 1 and labels * 3 > len(heads) * 2) else []
        if rows and weapons and labels < 5:
            found += ["Weapons:", *(_weapon_row(heads, row) for row in rows)]
        elif rows:
            for row in rows:
                pairs = [f"{head.rstrip(':')}: {cell}" for head, cell in zip(heads, row, strict=True) if head and cell]
                found += ["", *pairs] if len(rows) > 1 else pairs
        else:
            found.append(
                _beside(heads) if re.search(r"[|\t]", lines[place]) or _CSV.match(lines[place]) else lines[place]
            )
        place += 1 + len(rows)
    return found


def _rows(lines: list[str], start: int, width: int) -> list[list[str]]:
    rows = []
    for place in range(start, len(lines)):
        cells = _cells(lines[place])
        cells = lines[place].split() if len(cells) == 1 and not re.search(r"[A-Za-z]{2}", lines[place]) else cells
        if len(cells) != width or not re.search(r"\d", lines[place]) or _LABEL_CELL.fullmatch(cells[0]):
            break
        rows.append(cells)
    return rows


def _weapon_row(heads: list[str], row: list[str]) -> str:
    column = next(place for place, head in enumerate(heads) if _DAMAGE_HEAD.fullmatch(head))
    scale = " MD" if heads[column].lower().startswith("m") and "MD" not in row[column].upper() else ""
    others = [
        (head, cell) for place, (head, cell) in enumerate(zip(heads, row, strict=True)) if place not in (0, column)
    ]
    scale += "".join(f" {cell}" for _, cell in others if cell.upper() in ("MD", "MDC", "SDC"))
    details = [f"{head} {cell}" for head, cell in others if re.search(r"\d", cell)]
    return f"{row[0]}: {row[column]}{scale}" + (f" ({', '.join(details)})" if details else "")


def _beside(cells: list[str]) -> str:
    line, label = "", False
    for cell in filter(None, cells):
        line += (": " if label else "; " if line else "") + cell.rstrip(":")
        label = not label and (cell.endswith(":") or not re.search(r"[\d:]", cell))
    return line
