"""The labelled numbers of a stat block: finding them, and telling where one creature's end and the next one's begin."""

import re
from dataclasses import dataclass

from onmark.core.text import fold

CORE = ("st", "dx", "iq", "ht", "hp")
_LABELS = {
    "st": "st|str|strength",
    "dx": "dx|dex|dexterity",
    "iq": "iq|intelligence",
    "ht": "ht|health",
    "hp": "hp|hit points",
    "fp": "fp|fatigue points|fatigue",
    "will": "will|willpower",
    "per": "per|perception",
    "speed": "basic speed|speed|spd|bs",
    "move": "basic move|ground move|move|mv",
    "sm": "sm|size modifier|size mod",
    "dodge": "dodge",
    "parry": "parry",
    "block": "block",
    "dr": "dr|damage resistance",
    "db": "db|defen[cs]e bonus",
    "weight": "weight|wt|basic lift|bl",
    "muscle": "damage|dmg",
}
_KEYS = re.compile("|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items()))
_NOT_AFTER = re.compile(r"\b(?:striking|lifting|arm|air|water|enhanced|extra|binding|min|tunnell?ing|swim|fly|no) $")
_SCORE = re.compile(
    rf"""(?<![\w-])(?P<label>{"|".join(_LABELS.values()).replace(" ", "[ ]")})\.?
    (?P<between>[ \n]{{0,3}}[:=][ \n]{{0,3}} | [ ]-[ ] | -(?=[5-9]|\d\d) | [ \n]{{0,3}})
    (?P<value>\d+d(?:[+-]\d+)?[ ]?/[ ]?\d+d(?:[+-]\d+)?
      | [+-]?\d++(?:[.,]\d++)*+(?:[ ]?[¼½¾]|[ ][13]/[24]\b)?(?![d\d])
        (?:[uf]\b|\*)?(?:[ ]?[/+][ ]?\d++[uf*]?)*+(?:[ ]lbs?\b)?
      | (?<![a-z])(?:n/?a|none|no)\b | -+(?![\w-]))""",
    re.VERBOSE | re.IGNORECASE,
)
DICE = re.compile(r"\b\d+d6?(?![a-wyz])", re.IGNORECASE)
_LONGEST_LEAD = 600
_IN_A_SENTENCE = re.compile(
    r"\b(?:with|ha(?:s|ve|ving)|[gG]ets?|[uU]ses?|[gG]ives?|gains?|becomes?|is|are|to|of|at|and|or|but|only|just|them)"
    r"[:,]?\s\Z"
)
_WORD = re.compile(r"\w")
_REMARK = re.compile(r"(?:[ ]?\0+)*")
_PLACE = r"(?:torso|body|chest|head|skull|face|eyes?|neck|vitals|groin|limbs?|arms?|legs?|hands?|feet|foot|else\w*)"
_MORE_DR = re.compile(
    rf"(?:[ ,;/]*(?:\0+|\d+\*?(?:/\d+\*?)?(?![\dd]| ?lb)|(?:on|the|and|only|not|except|flexible|tough skin|{_PLACE})\b"
    r"|(?:vs\.?|against) \w+))*",
    re.IGNORECASE,
)


@dataclass
class Score:
    key: str
    value: str
    remark: str  # what follows it in brackets; for DR, also the locations that it goes on to list
    start: int
    end: int
    lead: str = ""  # the text of its paragraph that comes before it


Run = list[Score]  # scores that follow one another, each label once


def runs(text: str, mask: str) -> list[Run]:
    found: list[Run] = []
    position = 0
    while match := _SCORE.search(mask, position):
        label = _KEYS.fullmatch(fold(match["label"]))
        key, position = label.lastgroup or "" if label else "", match.end()
        if not key or (key == "muscle") != ("d" in match["value"].lower()):
            continue
        if _NOT_AFTER.search(fold(mask[max(0, match.start() - 12) : match.start()])) and ":" not in match["between"]:
            continue
        more = (_MORE_DR if key == "dr" else _REMARK).match(mask, position, position + 400)
        position = more.end() if more else position
        score = Score(key, fold(match["value"]), text[match.end() : position].strip(), match.start(), position)
        score.lead = mask[max(0, match.start() - _LONGEST_LEAD) : match.start()].rpartition("\n\n")[2]
        if found and _follows(found[-1], score, mask):
            found[-1].append(score)
        else:
            found.append([score])
    return found


def _follows(run: Run, score: Score, mask: str) -> bool:
    gap = mask[run[-1].end : score.start]
    if len(gap) > 200 or any(one.key == score.key for one in run) or DICE.search(gap):
        return False
    # `Secondary Characteristics:` carries the scores on; any other label ends them.
    gap = re.sub(
        r"(?i)(?:secondary|derived|active)?\s?(?:characteristics|attributes|stats|defen[cs]es?|secondary):", "", gap
    )
    return ":" not in gap and len(re.findall(r"\w", gap)) <= 20


def core(run: Run) -> set[str]:
    return {one.key for one in run if one.key in CORE}


def is_head(run: Run) -> bool:
    """Whether these are a creature's own scores, rather than numbers met in a sentence."""
    return len(run) >= 3 or len(core(run)) >= 2


def is_template(run: Run) -> bool:
    """Whether these are a race's modifiers, such as `ST+3; IQ-6`, and no one's scores."""
    signs = [one.value[0] for one in run if one.key in CORE and re.match(r"[+-]\d", one.value)]
    signed = "+" in signs or len(signs) > 1
    return signed or bool(re.search(r"(?i)modifiers:\s*\Z", run[0].lead[-20:]))


def _is_a_remark(run: Run) -> bool:
    """Whether these are met in a sentence, or in notes, about some variant of the creature."""
    lead, whole = run[0].lead, core(run) >= {"st", "dx", "iq", "ht"}
    return bool(_IN_A_SENTENCE.search(lead[-12:]) or (not whole and re.search(r"(?i)\b(?:notes?|variants?):", lead)))


def own_runs(all_runs: list[Run]) -> list[Run]:
    """Without templates and remarks, unless a sentence is all that there is."""
    scores = [run for run in all_runs if not is_template(run)]
    plain = [run for run in scores if not _is_a_remark(run)]
    return plain if any(is_head(run) and core(run) for run in plain) else scores


def heads(all_runs: list[Run]) -> list[Run]:
    """The first run of each creature."""
    found: list[Run] = []
    seen: set[str] = set()
    for run in own_runs(all_runs):
        keys = core(run)
        if keys and is_head(run) and not found:
            found.append(run)
        elif keys & seen and (len(keys) >= 3 or (len(keys) == 2 and len(run) >= 4)):
            found.append(run)
            seen = set()
        seen |= keys if is_head(run) else set()
    return found


def take_scores(text: str, mask: str) -> tuple[dict[str, Score], str]:
    """One creature's scores, and its text without them."""
    scores: dict[str, Score] = {}
    end = 0
    for run in sorted(own_runs(runs(text, mask)), key=lambda run: not (is_head(run) and core(run))):
        carries_on = is_head(run) and 0 < end <= run[0].start and not _WORD.search(mask, end, run[0].start)
        if (is_head(run) and core(run) and not scores) or carries_on or _stands_alone(run, mask):
            end = run[-1].end
            if run[0].key == "move" and "move" in scores and fold(text[scores["move"].start :][:5]) == "basic":
                run[0].key = "laden_move"
            scores |= {one.key: one for one in run if one.key not in scores}
    for score in sorted(scores.values(), key=lambda one: -one.start):
        text = f"{text[: score.start]}\n\n{text[score.end :].lstrip(' ;,.')}"
    return scores, text


def _stands_alone(run: Run, mask: str) -> bool:
    """Away from the main run, a number may belong to an attack, a trait or a remark."""
    before = mask[max(0, run[0].start - 80) : run[0].start]
    if re.search(r"(?i)(?:defen[cs]es?|stats|attributes|characteristics|armou?r|protection):\W*\Z", before):
        return True
    line = before.rpartition("\n")[2]
    if is_head(run) and not DICE.search(line) and not re.search(r"(?i)notes?|traits|advantages|\0", line):
        return True
    labelled = ":" in mask[run[0].start : run[0].end]
    return (labelled or len(run) > 1 or run[0].key != "parry") and bool(re.search(r"(?:\A|(?<![;,])\n)\Z", before))
