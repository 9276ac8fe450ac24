"""The commands that do harm. Those that attack give their hits, for the odds to look at."""

from typing import Any

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.hero.commands import idle_keys
from onmark.hero.commands.words import DAMAGE, DISTANCE, GROUP, MANEUVER, ONE, VS
from onmark.hero.model.fighter import Declaration
from onmark.hero.model.state import State
from onmark.hero.model.weapon import Weapon
from onmark.hero.rules.attack import coordinated, damage, in_turn, knockback, throwing
from onmark.hero.rules.attack.attack import Hit
from onmark.hero.rules.attack.declare import declare
from onmark.hero.rules.attack.defence import GUARDS
from onmark.hero.rules.turn import phases
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("Attacking")

DEFEND = Key("defend", kinds.choice("none", *GUARDS), "the target aborts to this (none)")
_ATTACKERS = Word("attackers", kinds.GROUP, many=True)
EACH_KEYS = (
    Key("with", kinds.several(kinds.WEAPON), "the weapon (the first); strike is bare STR"),
    Key(
        "maneuver", kinds.several(MANEUVER), "haymaker, grab, grab_by, move_by, move_through, disarm, or a martial one"
    ),
    Key("mod", kinds.several(kinds.WHOLE), "any modifier to OCV"),
    Key("range", kinds.several(DISTANCE), "in inches, or metres in 6th edition"),
    Key("velocity", kinds.several(kinds.COUNT), "for a moving maneuver (running)"),
    Key("push", kinds.several(kinds.COUNT), "active points to push by, at 1 END each"),
    Key("dc", kinds.several(kinds.POSITIVE), "use only so many damage classes"),
)
FLAGS = (
    flag("brace", "+2 against range, at half DCV"),
    flag("surprised", "the target is at half DCV"),
    flag("unaware", "the target is surprised out of combat: half DCV and double STUN"),
    flag("adjacent", "an area attack's spot is next to the attacker"),
)
_GRAB_KEYS = (
    Key("then", kinds.choice("squeeze", "throw", "slam"), "what a grab does at once"),
    Key("of", kinds.WEAPON, "the weapon that a disarm is aimed at (the first)", of_target=True),
)


def declarations(line: Line) -> dict[str, Declaration]:
    """What each attacker announced. A key has one value for all, or one for each."""
    names = line["attackers"]
    each: dict[str, list[Any]] = {}
    for key, values in line.given(EACH_KEYS).items():
        if len(values) not in (1, len(names)):
            raise Refused(f"{key}= has {len(values)} values for {len(names)} attackers; give one, or one for each")
        each["weapon" if key == "with" else key] = values * (len(names) // len(values))
    shared = line.given((*FLAGS, *_GRAB_KEYS))
    return {
        name: Declaration(**shared, **{key: values[place] for key, values in each.items()})
        for place, name in enumerate(names)
    }


def _open_results(table: Table) -> None:
    table.result.update(stun=0, body=0, knockback=0, success=False, stunned=False)


@COMMANDS.add(
    "attack",
    "Attack. Several attackers go one after another, and share out several targets; an area attack hits them all.",
    _ATTACKERS,
    Word("targets", kinds.GROUP, many=True, after="vs"),
    *EACH_KEYS,
    DEFEND,
    *_GRAB_KEYS,
    *FLAGS,
    example="attack Ash vs Thug1 with=blast range=12",
    aliases=("a",),
)
def attack(state: State, table: Table, line: Line) -> list[Hit]:
    _open_results(table)
    attacks = in_turn.announce(state, table, declarations(line))
    idle_keys.of_attacks(state, table, attacks)
    return in_turn.attack(state, table, attacks, state.named(line["targets"]), line.get("defend"), line["attackers"])


@COMMANDS.add(
    "coord",
    "A coordinated attack: the STUN that gets through is summed for Stunning. The faster attackers must be holding.",
    _ATTACKERS,
    Word("target", kinds.FIGHTER, after="vs"),
    *EACH_KEYS,
    DEFEND,
    Key("difficulty", kinds.WHOLE, "a modifier to the PER and Teamwork rolls"),
    *FLAGS,
    example="coord Ash Birch vs Ogre with=blast,punch",
)
def coord(state: State, table: Table, line: Line) -> list[Hit]:
    _open_results(table)
    attacks, target = coordinated.announce(state, table, declarations(line)), state.fighters[line["target"]]
    idle_keys.of_attacks(state, table, attacks)
    if state.options.coordination == "automatic" and "noisy" not in state.scene:
        idle_keys.warn(table, line, [one.attacker for one in attacks], "coordinating takes no roll here", "difficulty")
    return coordinated.attack(state, table, attacks, target, line.get("defend"), line.get("difficulty", 0))


@COMMANDS.add(
    "throw",
    "Throw an object at someone, for STR dice.",
    ONE,
    Word("target", kinds.FIGHTER, after="vs"),
    Key("weight", kinds.number(0.001), "in kg, which decides how far it can go"),
    Key("toughness", kinds.POSITIVE, "the object's defence and BODY together, which is the most dice it can do"),
    Key("range", DISTANCE, "in inches, or metres in 6th edition"),
    Key("mod", kinds.WHOLE, "any modifier to OCV"),
    DEFEND,
    flag("standing", "with no run-up, it goes half as far"),
    flag("unbalanced", "-2"),
    flag("unwieldy", "-2, for an object that is not aerodynamic"),
    example="throw Ogre vs Ash weight=400 toughness=8 range=6 unbalanced",
)
def throw(state: State, table: Table, line: Line) -> list[Hit]:
    _open_results(table)
    thrower, target = state.fighters[line["who"]], state.fighters[line["target"]]
    phases.begin(state, table, thrower)
    if "weight" in line:
        throwing.check_reach(state, table, thrower, line["weight"], line.get("range", 0), line.get("standing", False))
    if "weight" not in line or "range" not in line:
        idle_keys.warn(table, line, [thrower], "how far it goes is checked only with weight= and range=", "standing")
    unbalanced, unwieldy = line.get("unbalanced", False), line.get("unwieldy", False)
    thing = throwing.as_weapon(table, thrower, line.get("toughness"), unbalanced, unwieldy)
    thrown = declare(state, table, thrower, Declaration(mod=line.get("mod", 0), range=line.get("range")), thing)
    return in_turn.attack(state, table, [thrown], [target], line.get("defend"))


@COMMANDS.add(
    "impact",
    "Roll the damage of landing from knockback.",
    ONE,
    Key("obstacle", kinds.POSITIVE, "the defence and BODY together of what they hit (open ground)"),
    Key("distance", DISTANCE, "how far they flew (their last knockback)"),
    example="impact Ogre obstacle=9",
)
def impact(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    if not fighter.knocked_back and "distance" not in line:
        raise Refused(f"{fighter.name} has not just been knocked back; give distance=")
    table.result.update(stun=0, body=0, stunned=False)
    hexes = int(line["distance"] // state.hex) if "distance" in line else fighter.knocked_back
    if not knockback.impact_dice(hexes, line.get("obstacle")):
        table.tell("{who} lands unhurt.", who=fighter)
    knockback.impact(state, table, fighter, hexes, line.get("obstacle"))


@COMMANDS.add(
    "hurt",
    "Damage with no attacker, such as a fall or a fire. Defences apply, and each victim rolls it.",
    GROUP,
    Word("damage", DAMAGE),
    VS,
    flag("killing", "killing damage"),
    example="hurt Ash 6d6 vs=ed",
)
def hurt(state: State, table: Table, line: Line) -> None:
    dice, killing = line["damage"]
    if killing is not None and line.get("killing", killing) != killing:
        table.warn("The damage and the killing flag disagree, so the flag is followed.")
    source = Weapon(name="damage", damage=dice, vs=line.get("vs", "pd"), killing=line.get("killing", bool(killing)))
    table.result.update(stun=0, body=0, stunned=False)
    for fighter in state.named(line["who"]):
        damage.hurt(state, table, fighter, source)
