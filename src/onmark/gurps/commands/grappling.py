"""Holds, disarming and shoving."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.gurps.commands import declaring, moving
from onmark.gurps.commands.declaring import DEFEND, LOCATION, RETREAT_TO, SIGHT
from onmark.gurps.commands.targets import attacker_and_target
from onmark.gurps.model.attack import Declaration
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules import actions
from onmark.gurps.rules.attack import attack_maneuver
from onmark.gurps.rules.attack.attack_maneuver import AttackManeuver
from onmark.gurps.rules.attack.path import Volley
from onmark.gurps.rules.character import gear
from onmark.gurps.rules.grappling import breaking_free, contests, disarm, holds, seizing
from onmark.gurps.rules.turn import groups
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("Grappling")

_BOTH = (Word("attacker", kinds.FIGHTER), Word("target", kinds.FIGHTER, after="vs"))
_MOD = Key("mod", kinds.WHOLE, "any other modifier")
_HANDS = Key("hands", kinds.whole(1, 2), "how many hands (both, if both are free)")
_AS_AN_ATTACK = (
    DEFEND,
    _MOD,
    Key("from", kinds.choice("front", "side", "back"), "the side attacked"),
    Key("deceptive", kinds.COUNT, "Deceptive Attack: take -2 to hit for each -1 on the defence"),
    Key("all_out", kinds.choice("determined", "double"), "All-Out Attack; double leaves an attack for another line"),
    Key("result", kinds.choice("hit", "miss", "critical", "roll"), "rule on the attack roll"),
    Key("defend_mod", kinds.WHOLE, "any other modifier to the defence"),
    flag("moving", "Move and Attack"),
    *moving.BEFORE_AN_ATTACK,
    flag("retreat", "the target retreats"),
    RETREAT_TO,
    *SIGHT,
    flag("feverish", "the target spends 1 FP for +2 to defend"),
    flag("unaware", "the target does not know of the attack: no defence"),
)


def _attack(state: State, table: Table, line: Line, make: Callable[[Fighter, Fighter, Declaration], Volley]) -> None:
    attacker, target = attacker_and_target(state, line)
    table.result.update(injury=0, knockback=0)
    going = moving.before_attack(state, table, line, attacker, target)
    with going.supposed() if going else nullcontext():
        volley = make(attacker, target, declaring.declaration_of(line.given() | {"no_collateral": True}))
    maneuver = AttackManeuver(attacker, [volley], *declaring.maneuver_named(line))
    maneuver.approach, maneuver.leaves_one = going.before_attack if going else None, maneuver.variant == "double"
    attack_maneuver.make(state, table, maneuver)


@COMMANDS.add(
    "grapple",
    "Take hold of a foe. He is at -4 DX until he breaks free.",
    *_BOTH,
    Key("at", LOCATION, "where, at half the usual penalty (torso)", of_target=True),
    _HANDS,
    *_AS_AN_ATTACK,
    example="grapple Brute vs Ash at=neck",
    players=("at", "hands", "deceptive", "all_out", "step", "to", "facing"),
)
def grapple(state: State, table: Table, line: Line) -> None:
    _attack(state, table, line, partial(seizing.grapple, state, table, wanted=line.get("hands")))


@COMMANDS.add(
    "takedown", "Bear a held foe to the ground: a Quick Contest of ST, DX or grappling skill.", *_BOTH, _MOD, players=()
)
def takedown(state: State, table: Table, line: Line) -> None:
    contests.takedown(state, table, *attacker_and_target(state, line), line.get("mod", 0))


@COMMANDS.add("pin", "Pin a foe who is down and held by the torso, so that he is helpless.", *_BOTH, _MOD, players=())
def pin(state: State, table: Table, line: Line) -> None:
    contests.pin(state, table, *attacker_and_target(state, line), line.get("mod", 0))


@COMMANDS.add(
    "choke",
    "Choke a foe who is held by the neck, or crush a held foe with Constriction Attack.",
    *_BOTH,
    _MOD,
    aliases=("constrict",),
    players=(),
)
def choke(state: State, table: Table, line: Line) -> None:
    contests.choke(state, table, *attacker_and_target(state, line), line.get("mod", 0))


@COMMANDS.add(
    "escape",
    "Try to break free of a hold or a Binding: a Quick Contest of ST. Against a Binding, failure costs 1 FP.",
    Word("who", kinds.GROUP, many=True),
    Key("from", kinds.FIGHTER, "whose hold, if there are several (the worst)"),
    Key("mod", kinds.WHOLE, "any other modifier, against a hold"),
    players=("from",),
)
def escape(state: State, table: Table, line: Line) -> None:
    def act(fighter: Fighter) -> None:
        if fighter.held:
            holder = state.fighters.get(line.get("from", ""))
            breaking_free.escape(state, table, fighter, holder, line.get("mod", 0))
        elif line.given():
            raise Refused(f"from= and mod= are for a hold, and nobody holds {fighter.name}")
        else:
            if not fighter.bound:
                table.forbid(f"{fighter.name} is not bound or held")
            actions.escape(state, table, fighter)

    groups.each_in_turn(state, table, state.named(line["who"]), act, struggling=True)


@COMMANDS.add(
    "release",
    "Let go of a foe, or of all. It is free, whoever is up.",
    Word("who", kinds.FIGHTER),
    Word("target", kinds.FIGHTER, optional=True, after="vs"),
    players=(),
)
def release(state: State, table: Table, line: Line) -> None:
    holder = state.fighters[line["who"]]
    victims = [grip.on for grip in holder.grips if grip.on == line.get("target", grip.on)]
    if not victims:
        raise Refused(f"{holder.name} has no hold on {line.get('target', 'anyone')}")
    for victim in state.named(victims):
        holds.release(table, holder, victim)


@COMMANDS.add(
    "disarm",
    "Strike at a foe's weapon, and win a Quick Contest of weapon skills to knock it from his hand.",
    *_BOTH,
    Key("with", kinds.WEAPON, "the attacker's weapon (the first for melee that is ready)"),
    Key("weapon", kinds.WEAPON, "the foe's weapon (the first in hand)", of_target=True),
    *_AS_AN_ATTACK,
    players=("with", "weapon", "deceptive", "all_out", "step", "to", "facing"),
)
def disarm_(state: State, table: Table, line: Line) -> None:
    def make(attacker: Fighter, foe: Fighter, said: Declaration) -> Volley:
        melee = (one for one in attacker.weapons if gear.ready(one) and disarm.can_strike_with(one))
        weapon = gear.weapon_named(attacker, line["with"]) if "with" in line else next(melee, gear.punch(attacker))
        return disarm.declared(state, table, attacker, foe, weapon, line.get("weapon"), said)

    _attack(state, table, line, make)


@COMMANDS.add(
    "shove",
    "Push a foe: thrust damage, doubled, and only as knockback.",
    *_BOTH,
    _HANDS,
    *_AS_AN_ATTACK,
    players=("hands", "deceptive", "all_out", "step", "to", "facing"),
)
def shove(state: State, table: Table, line: Line) -> None:
    _attack(state, table, line, partial(seizing.shove, state, table, wanted=line.get("hands")))
