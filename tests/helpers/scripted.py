"""Play a script in which `#?` checks the command before it, with `;` between checks.

    Slab.hp 34             a fighter's state          up Dart, round 2, bill 1000
    Slab is stunned        a condition                Slab not prone
    needs Slab.dodge 7,7   what those rolls needed    rolls Ember.collateral 0
    result.injury 13       a result                   mean result.injury 6.1250
    count fighters 3       how many there are
    says a window          words in the answer        explains Ruling
    refused on Wait        the line is refused, in these words if any, and changes nothing

A decimal matches to the digits written. A die supplied in vain is a failure. `{sheets}` is the folder of our own.
"""

import pytest

from onmark import Fight, Refused

from helpers.support import ROOT, do, needs

SHEETS = (ROOT / "tests" / "sheets").as_posix()


def worked_cases():
    for path in sorted((ROOT / "tests" / "cases").glob("*.fight")):
        setup, *titled = path.read_text("utf-8").replace("{sheets}", SHEETS).split("#==")
        for case in titled:
            title, _, script = case.partition("\n")
            yield pytest.param(setup, script, id=f"{path.stem}: {title.strip()}")


def steps(script):
    """Each command, with its checks."""
    found = []
    for line in script.splitlines():
        command, _, checks = (part.strip() for part in line.partition("#?"))
        if command and not command.startswith("#"):
            found.append((command, []))
        if checks:
            found[-1][1].extend(check.strip() for check in checks.split(";"))
    return found


def play(*scripts, seed=1):
    __tracebackhide__ = True
    fight = Fight(seed=seed)
    for command, checks in steps("\n".join(scripts)):
        refusal = next((check for check in checks if check.split()[0] == "refused"), None)
        outcome = _refuse(fight, command, refusal) if refusal else do(fight, command)
        faults = [fault for check in checks if check != refusal and (fault := _fault(check, fight, outcome))]
        if faults:
            story = [outcome.text, *outcome.why] if outcome else []
            pytest.fail("\n".join([command, *faults, *story]), pytrace=False)
    return fight


def _refuse(fight, command, check):
    before = fight.state
    try:
        outcome = fight.do(command)
    except Refused as error:
        assert check.removeprefix("refused").strip() in str(error), command
        assert fight.state == before, command
    else:
        pytest.fail(f"{command}\nwas not refused: {outcome.text}", pytrace=False)


def _fault(check, fight, outcome):
    *words, wanted = check.split()
    match words:
        case ["says" | "explains" as verb, *_]:
            seen = outcome.text if verb == "says" else "\n".join(outcome.why)
            holds = check.removeprefix(verb).strip() in seen
        case ["warns", *_]:
            seen = "\n".join(outcome.warnings)
            holds = check.removeprefix("warns").strip() in seen
        case [name, "is" | "not" as verb]:
            seen = fight.state["fighters"][name]["conditions"]
            holds = (wanted in seen) == (verb == "is")
        case _:
            seen = _observe(words, fight, outcome)
            holds = _matches(seen, wanted)
    return None if holds else f"expected `{check}`, saw {seen}"


def _observe(words, fight, outcome):
    match words:
        case ["needs", die]:
            return ",".join(map(str, needs(outcome, die)))
        case ["rolls", die]:
            return sum(f"{roll['who']}.{roll['for']}" == die for roll in outcome.rolls)
        case ["count", path]:
            return len(_observe([path], fight, outcome))
        case ["mean", path]:
            return sum(float(value) * chance for value, chance in _observe([path], fight, outcome).items())
        case [path]:
            keys = path.split(".")
            if keys[0] == "result":
                node = {"result": outcome.result}
            else:
                node = fight.state["fighters"] if keys[1:] and keys[0] != "objects" else fight.state
            for key in keys:
                node = {str(name): value for name, value in node.items()}[key]
            return node
    raise ValueError(f"not a check: {' '.join(words)}")


def _matches(seen, wanted):
    if isinstance(seen, bool) or not isinstance(seen, int | float):
        return str(seen).lower() == wanted.lower()
    digits = len(wanted.partition(".")[2])
    return abs(seen - float(wanted)) <= (0.51 * 10**-digits if digits else 1e-9)
