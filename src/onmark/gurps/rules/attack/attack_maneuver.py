"""An attacking maneuver: the one or two strikes that it makes, and the Feint that may lead them."""

from msgspec import Struct

from onmark.core.table import Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter, Focus
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import graded
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import defence, path
from onmark.gurps.rules.attack.apply import BY_THE_RULES, RuledResults
from onmark.gurps.rules.character import alternative_abilities, gear, scores
from onmark.gurps.rules.turn import maneuvers


class AttackManeuver(Struct):
    attacker: Fighter
    strikes: list[Attack]
    action: str = "attack"
    variant: str = ""  # of All-Out Attack
    area: bool = False  # the strikes are one attack, on several targets
    rapid: bool = False
    stands: bool = False
    ruled: RuledResults = BY_THE_RULES


def begin(state: State, table: Table, assault: AttackManeuver) -> bool:
    """Check it, and take the maneuver. False if he hesitates."""
    attacker = assault.attacker
    maneuvers.check_able(state, table, attacker)
    if len(assault.strikes) > 1 and attacker.sets:
        alternative_abilities.check_together(table, attacker, [strike.weapon for strike in assault.strikes])
    for strike in assault.strikes:
        path.wield(state, table, attacker, strike.weapon)
        defence.check_declared(table, [strike])
        if strike.target.dead or strike.target.cover:
            table.warn(
                "{who} is already dead." if strike.target.dead else "{who} is under full cover.", who=strike.target
            )
    if not maneuvers.take(state, table, attacker, assault.action, assault.variant):
        return False
    if assault.rapid:
        if attacker.rapid:
            table.forbid(f"{attacker.name} has made this turn's one Rapid Strike")
        attacker.rapid = True
    if assault.stands:
        if attacker.posture not in ("standing", "crouching", "kneeling"):
            table.forbid(f"only rising from kneeling can replace the step, and {attacker.name} is {attacker.posture}")
        attacker.posture = "standing"
    return True


def make(state: State, table: Table, assault: AttackManeuver) -> None:
    attacker, first = assault.attacker, assault.strikes[0]
    if not begin(state, table, assault):
        return
    if assault.variant == "feint":
        feint(table, attacker, first.target, first.weapon, lasts=False)
    if assault.area:
        path.resolve_area(state, table, assault.strikes, assault.ruled)
    else:
        for strike in assault.strikes:
            upset = attacker.off_balance or attacker.stunned or attacker.out or not gear.ready(strike.weapon)
            if strike is not first and upset and not table.forced:
                table.tell("{who}'s second attack is lost.", who=attacker)
                break
            path.resolve(state, table, strike, assault.ruled)
    end(state, table, attacker, first.weapon)


def end(state: State, table: Table, attacker: Fighter, weapon: Weapon) -> None:
    if not attacker.attacks_left:
        attacker.evaluate = None
    if not state.round:
        attacker.feint = None  # with no turns to count, it serves one attack
    if not weapon.ranged:
        attacker.cover = False
    if attacker.attacks_left and table.explaining and not attacker.out:
        table.confide("{who} has {left:attack} left.", who=attacker, left=attacker.attacks_left)
    if attacker.waiting:
        maneuvers.finish(state, table, attacker)


def feint(table: Table, feinter: Fighter, foe: Fighter, weapon: Weapon, mod: int = 0, lasts: bool = True) -> None:
    """A Quick Contest, in which the feinter must also succeed (B365)."""
    if weapon.ranged:
        table.forbid(f"a Feint needs a melee weapon, and {weapon.name} is ranged")
    skill = table.score(weapon.name, weapon.skill) + scores.hindrance(table, feinter) + table.mod("referee", mod)
    skill += table.mod(feinter.posture, scores.POSTURES[feinter.posture][0])
    if feinter.evaluate and feinter.evaluate.target == foe.name:
        skill += table.mod("Evaluate", min(3, feinter.evaluate.amount))
    _, ours = table.check(feinter, "feint", skill, graded)
    skills = [("DX", foe.dx), *((one.name, one.skill) for one in foe.weapons if not one.ranged)]
    _, theirs = table.check(foe, "feint", table.score(*max(skills, key=lambda one: one[1])), graded, feinter)
    penalty = max(0, ours - max(0, theirs))
    feinter.feint = Focus(foe.name, penalty, fresh=lasts) if penalty else None
    table.result["penalty"] = penalty
    table.explain(
        "B365", "Margins {ours} and {theirs}: defences at -{penalty}.", ours=ours, theirs=theirs, penalty=penalty
    )
    wording = (
        "{who} feints, and fools {foe}[: -{penalty} to defend]." if penalty else "{foe} sees through {who}'s feint."
    )
    table.tell(wording, who=feinter, foe=foe, penalty=penalty)
