"""Every maneuver that is no attack. Each takes a group, whose members act as their turns come."""

from collections.abc import Callable
from typing import get_args

from onmark.battlefield.field import map_of
from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.game.battlefield import kinds as map_kinds
from onmark.gurps.commands.moving import WITH_A_STEP, steps_first
from onmark.gurps.model.fighter import Fighter, Focus, Posture, Wait
from onmark.gurps.model.maneuvers import Maneuver, Variant
from onmark.gurps.model.state import State
from onmark.gurps.rules import actions
from onmark.gurps.rules.attack.options import sight
from onmark.gurps.rules.character import gear
from onmark.gurps.rules.supplies import reloading
from onmark.gurps.rules.turn import groups, maneuvers, turns
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("Maneuvers")
WHO = Word("who", kinds.GROUP, many=True)
_ONE_GROUP = Word("who", kinds.GROUP)
_TARGET = Word("target", kinds.FIGHTER, after="vs")
_STEP = ("step", "facing")
_MOST_TURNS_HELD = 3  # further turns of Aim or Evaluate add nothing


def _each(
    state: State, table: Table, line: Line, maneuver: Maneuver, then: Callable[[Fighter], None], variant: Variant = ""
) -> None:
    def act(fighter: Fighter) -> None:
        if maneuvers.take(state, table, fighter, maneuver, variant):
            then(fighter)

    if steps_first(state, table, line, target=state.fighters.get(line.get("target", ""))):
        groups.each_in_turn(state, table, state.named(line["who"]), act)


@COMMANDS.add(
    "wait",
    "Wait. To fire the trigger, just give the response, such as an attack, whoever is up.",
    WHO,
    Key("trigger", kinds.TEXT, "what is being waited for"),
    Key("response", kinds.choice("attack", "all_out", "feint", "ready"), "what will be done then (any of these)"),
    Key("covering", kinds.POSITIVE, "opportunity fire: the hexes covered"),
    Key("hex", map_kinds.HEXES, "on a map, the ground covered (all in front that his weapon reaches)"),
    example='wait Ash trigger="the door opens"',
    players=("trigger", "response", "covering", "hex"),
)
def wait(state: State, table: Table, line: Line) -> None:
    response = line.get("response", "").replace("all_out", "all-out attack")
    if hexes := line.get("hex", []):
        map_of(state).require(*hexes)

    def act(fighter: Fighter) -> None:
        if "covering" in line and (response in ("feint", "ready") or not any(one.ranged for one in fighter.weapons)):
            table.warn(
                "Nothing comes of covering here: it is for a ranged attack, and {who} will make none.", who=fighter
            )
        declared = Wait(line.get("trigger", ""), response, line.get("covering", len(hexes)), hexes=list(hexes))
        declared.watches = state.map is not None
        actions.wait(state, table, fighter, declared)

    groups.each_in_turn(state, table, state.named(line["who"]), act)


def _held_on(focus: Focus | None, fighter: Fighter, target: Fighter) -> Focus:
    if fighter is target:
        raise Refused(f"{fighter.name} is both attacker and target")
    return Focus(target.name, min(_MOST_TURNS_HELD, focus.amount + 1) if focus and focus.target == target.name else 1)


def _warn_if_unseen(state: State, table: Table, fighter: Fighter, target: Fighter, maneuver: str) -> None:
    if not sight.sees(fighter, target, state.options.darkness):
        wording = "{maneuver} adds nothing while {who} cannot see {target}."
        table.warn(wording, maneuver=maneuver, who=fighter, target=target)


@COMMANDS.add(
    "aim",
    "Aim, for the ranged weapon that fires next.",
    WHO,
    _TARGET,
    flag("braced", "+1"),
    *WITH_A_STEP,
    players=("braced", *_STEP),
)
def aim(state: State, table: Table, line: Line) -> None:
    target = state.fighters[line["target"]]

    def then(fighter: Fighter) -> None:
        fighter.aim = _held_on(fighter.aim, fighter, target)
        fighter.aim.braced = line.get("braced", False)
        if not any(weapon.ranged for weapon in fighter.weapons):
            table.warn("{who} has no ranged weapon, so Aim adds nothing; in melee, use evaluate.", who=fighter)
        _warn_if_unseen(state, table, fighter, target, "Aim")
        table.tell("{who} aims at {target}.", who=fighter, target=target)

    _each(state, table, line, "aim", then)


@COMMANDS.add(
    "evaluate",
    "Study a foe: +1 for each turn, up to +3, on the next melee attack or feint.",
    WHO,
    _TARGET,
    *WITH_A_STEP,
    players=_STEP,
)
def evaluate(state: State, table: Table, line: Line) -> None:
    target = state.fighters[line["target"]]

    def then(fighter: Fighter) -> None:
        fighter.evaluate = _held_on(fighter.evaluate, fighter, target)
        _warn_if_unseen(state, table, fighter, target, "Evaluate")
        table.tell("{who} sizes up {target}.", who=fighter, target=target)

    _each(state, table, line, "evaluate", then)


@COMMANDS.add(
    "ready",
    "Draw a weapon, pick it up, get it ready again, or clear a jam. With no hand free, he drops something.",
    _ONE_GROUP,
    Word("weapon", kinds.WEAPON, optional=True),
    flag("fast", "Fast-Draw: free on a success"),
    *WITH_A_STEP,
    aliases=("draw",),
    players=("fast", *_STEP),
)
def ready(state: State, table: Table, line: Line) -> None:
    def act(fighter: Fighter) -> None:
        weapon = gear.weapon_named(fighter, line["weapon"]) if "weapon" in line else gear.next_to_ready(fighter)
        actions.ready(state, table, fighter, weapon, line.get("fast", False))

    if steps_first(state, table, line):
        groups.each_in_turn(state, table, state.named(line["who"]), act, triggers=True)


@COMMANDS.add(
    "reload",
    "Spend one Ready on reloading a weapon, or on clearing it. Give the line again on each turn that it takes.",
    _ONE_GROUP,
    Word("weapon", kinds.WEAPON, optional=True),
    flag("fast", "Fast-Draw: a success saves a Ready, and a failure wastes this one"),
    *WITH_A_STEP,
    players=("fast", *_STEP),
)
def reload(state: State, table: Table, line: Line) -> None:
    def act(fighter: Fighter) -> None:
        weapon = gear.weapon_named(fighter, line["weapon"]) if "weapon" in line else reloading.most_in_need(fighter)
        if weapon.stoppage or weapon.leaves_hand:
            actions.ready(state, table, fighter, weapon, line.get("fast", False))
        else:
            reloading.reload(state, table, fighter, weapon, line.get("fast", False))

    if steps_first(state, table, line):
        groups.each_in_turn(state, table, state.named(line["who"]), act, triggers=True)


@COMMANDS.add(
    "stow",
    "Put a weapon or a shield away, to free a hand. It takes a Ready.",
    _ONE_GROUP,
    Word("weapon", kinds.WEAPON),
    flag("drop", "just let go of it, which is free"),
    *WITH_A_STEP,
    players=("drop", *_STEP),
)
def stow(state: State, table: Table, line: Line) -> None:
    def act(fighter: Fighter) -> None:
        reloading.put_away(state, table, fighter, gear.weapon_named(fighter, line["weapon"]), line.get("drop", False))

    if steps_first(state, table, line):
        groups.each_in_turn(state, table, state.named(line["who"]), act, triggers=True)


@COMMANDS.add(
    "defend",
    "All-Out Defense: +2 to one kind of defence (the first used, unless named), or double: a second if one fails.",
    _ONE_GROUP,
    Word("kind", kinds.choice("dodge", "parry", "block", "double"), optional=True),
    *WITH_A_STEP,
    players=_STEP,
)
def defend(state: State, table: Table, line: Line) -> None:
    def then(fighter: Fighter) -> None:
        table.tell("{who} goes on the defensive.", who=fighter)

    _each(state, table, line, "all-out defense", then, line.get("kind", ""))


@COMMANDS.add("stand", "Get up. From the ground it takes two turns.", WHO, players=())
def stand(state: State, table: Table, line: Line) -> None:
    groups.each_in_turn(
        state, table, state.named(line["who"]), lambda one: actions.change_posture(state, table, one, "standing")
    )


@COMMANDS.add(
    "posture",
    "Change Posture. Crouching is free.",
    _ONE_GROUP,
    Word("posture", kinds.choice(*get_args(Posture))),
    players=(),
)
def posture(state: State, table: Table, line: Line) -> None:
    groups.each_in_turn(
        state, table, state.named(line["who"]), lambda one: actions.change_posture(state, table, one, line["posture"])
    )


@COMMANDS.add("drop", "Drop prone.", WHO, players=())
def drop(state: State, table: Table, line: Line) -> None:
    def then(fighter: Fighter) -> None:
        fighter.posture = "prone"
        table.tell("{who} drops prone.", who=fighter)

    _each(state, table, line, "drop prone", then)


@COMMANDS.add("talk", "Spend the turn talking.", WHO, players=())
def talk(state: State, table: Table, line: Line) -> None:
    _each(state, table, line, "talk", lambda fighter: table.tell("{who} talks.", who=fighter))


@COMMANDS.add(
    "concentrate", "Concentrate. Defending or being hurt calls for Will-3 to keep it.", WHO, *WITH_A_STEP, players=_STEP
)
def concentrate(state: State, table: Table, line: Line) -> None:
    def then(fighter: Fighter) -> None:
        fighter.concentrating += 1
        table.tell("{who} concentrates[: turn {turns}].", who=fighter, turns=fighter.concentrating)

    _each(state, table, line, "concentrate", then)


@COMMANDS.add(
    "nothing", "Do Nothing. At 0 HP or less, keeping still spares the roll to stay conscious.", WHO, players=()
)
def nothing(state: State, table: Table, line: Line) -> None:
    _each(state, table, line, "do nothing", lambda fighter: table.tell("{who} does nothing.", who=fighter))


@COMMANDS.add("turn", "End this turn, and carry on from this fighter's.", Word("who", kinds.FIGHTER), role="setup")
def turn(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    if not state.round:
        raise Refused("there are no turns before start")
    if fighter.out:
        raise Refused(f"{fighter.name} is out of the fight")
    if state.up:
        turns.end_turn(table, state.fighters[state.up])
        state.up = ""
    fighter.late, state.turn = False, state.order.index(fighter.name) - 1
    table.confide("The referee gives the turn to {who}.", who=fighter)
