"""A plan in words: its label, the lines to type, and why the best one wins."""

from onmark.core.text import listed
from onmark.game.fighter_commands import as_typed
from onmark.game.odds import Plan
from onmark.game.odds_text import percent
from onmark.hero.commands.attacking import EACH_KEYS, FLAGS
from onmark.hero.commands.moving import preparation
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.maneuvers import STRIKE
from onmark.hero.model.state import State
from onmark.hero.model.weapon import BARE
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.turn import phases
from onmark.language.command import Line
from onmark.language.tokens import quote

_AIMS = {"stun": "to Stun", "drop": "to knock out", "knockback": "to knock down or back"}
_NO_DIFFERENCE = 1e-9


def _first_weapon(attack: Attack) -> str:
    return attack.attacker.weapons[0].name if attack.attacker.weapons else BARE.name


def command(line: Line, attacks: list[Attack], together: bool) -> str:
    """It keeps the keys of the `plans` line."""
    names = [attack.attacker.name for attack in attacks]
    words = ["coord" if together else "attack", *map(quote, names), "vs", quote(line["target"])]
    each = {
        key: [values[line["attackers"].index(name) % len(values)] for name in names]
        for key, values in line.given(EACH_KEYS).items()
    }
    any_maneuver = any(attack.declared.maneuver for attack in attacks)
    any_other_weapon = any(one.attacker.weapons and one.declared.weapon != _first_weapon(one) for one in attacks)
    if "with" in line or any_other_weapon or any_maneuver:
        each["with"] = [attack.declared.weapon or BARE.name for attack in attacks]
    if any_maneuver:
        each["maneuver"] = [attack.declared.maneuver or STRIKE.name for attack in attacks]
    for key, values in each.items():
        text = as_typed(values[:1] if len(set(values)) == 1 else values)
        words.append(f"{key}={text if all(quote(part) == part for part in text.split(',')) else quote(text)}")
    if "defend" in line:
        words.append(f"defend={line['defend']}")
    words += [name for name, on in line.given(FLAGS).items() if on]
    return " ".join([*words, "!"] if line.forced else words)


def lines(state: State, line: Line, attacks: list[Attack], together: bool) -> list[str]:
    """All that must be typed, in order."""
    if together or not state.round:
        return [*preparation(state, [attack.attacker for attack in attacks]), command(line, attacks, together)]
    in_order = sorted(attacks, key=lambda attack: phases.wait_of(state, attack.attacker))
    return [command(line, [attack], together=False) for attack in in_order]


def label(attacks: list[Attack], together: bool, everyone: list[Fighter]) -> str:
    names = [attack.attacker.name for attack in attacks]
    if len(names) == 1:
        return f"{names[0]} alone, with {attacks[0].name}"
    text = "Coordinate" if together else "Separately"
    if absent := [fighter.name for fighter in everyone if fighter.name not in names]:
        text += f", without {listed(absent)}" if len(absent) < len(names) else f", only {listed(names)}"
    unusual = [one.name for one in attacks if one.declared.maneuver or one.weapon.name != _first_weapon(one)]
    return f"{text} ({', '.join(dict.fromkeys(unusual))})" if unusual else text


def why(plans: list[Plan], goal: str, attackers: int, numbers_lower_dcv: bool) -> str:
    best = plans[0]
    together = best.command.startswith("coord")
    rivals = [plan for plan in plans[1:] if attackers == 1 or plan.command.startswith("coord") != together]
    if best.score < _NO_DIFFERENCE:
        return f"No plan has any chance {_AIMS.get(goal, 'to get STUN through')}."
    if not rivals:
        return "It is the only way open."

    def worth(plan: Plan) -> str:
        return percent(plan.score) if goal in _AIMS else f"{plan.mean:.1f}"

    figures = f"{worth(best)} {_AIMS.get(goal, 'STUN')}, against {worth(rivals[0])}"
    if attackers == 1:
        return f"It is the best mix of hitting and getting past the defences: {figures} for the next."
    if best.score - rivals[0].score < _NO_DIFFERENCE:
        return f"Coordinating makes no difference to this goal: {figures}."
    if not together:
        cause = "a target whom one hit Stuns or fells is at half DCV for the next"
        return f"Attacking separately wins ({figures} for coordinating): {cause}."
    causes = []
    if goal == "stun":
        causes.append("the STUN of all hits is summed against CON")
    if numbers_lower_dcv:
        causes.append("each attacker after the first takes 1 off DCV")
    return f"Coordinating wins ({figures} separately): {listed(causes) or 'nobody stops once the target drops'}."
