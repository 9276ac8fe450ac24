"""The commands that do harm."""

from math import ceil, log2
from typing import Any

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.core.text import one_line
from onmark.hero.commands.equipping import DAMAGE, VS
from onmark.hero.model.dice import d6, strength_dice
from onmark.hero.model.fighter import Declaration, Fighter, State
from onmark.hero.model.weapon import Weapon
from onmark.hero.rules.attack import damage
from onmark.hero.rules.attack.coordinated import coordinate
from onmark.hero.rules.attack.declare import Attack, prepare, strength_end
from onmark.hero.rules.attack.defence import GUARDS, defend
from onmark.hero.rules.attack.resolve import attack, open_results
from onmark.hero.rules.turn import phases
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("Attacking")

DISTANCE = kinds.number(0)
MANEUVER = kinds.from_text("MANEUVER", one_line, offers="maneuver")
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


def able(state: State, table: Table, names: list[str]) -> list[Fighter]:
    """Those of a group who can act. If none can, the rule says why."""
    fighters = state.named(names)
    fit = [fighter for fighter in fighters if not (fighter.out or (fighter.stunned and state.round))]
    if table.forced or not fit:
        return fighters
    if dazed := [fighter for fighter in fighters if fighter not in fit and not fighter.out]:
        table.warn("Being Stunned, {who} cannot take part.", who=dazed)
    return fit


def blows_of(state: State, table: Table, line: Line) -> list[Attack]:
    """For `attack` and `coord`. Each attacker is made ready to act."""
    hows, together = declarations(line), line.command.verb == "coord"
    fighters = state.named(line["attackers"])
    if (
        not together or len({fighter.group for fighter in fighters} - {""}) == 1
    ):  # only a group's fallen are left out unasked
        fighters = able(state, table, line["attackers"])
    if together and len(fighters) < 2:
        raise Refused("a coordinated attack needs at least two attackers who can act")
    along = set(line["attackers"])
    for fighter in fighters:
        if not together and not fighter.left and not fighter.held and phases.on_count(state, fighter, along):
            continue  # his phase opens only if he comes to attack
        phases.begin(state, table, fighter)
    return [prepare(state, table, fighter, hows[fighter.name]) for fighter in fighters]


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
def attack_(state: State, table: Table, line: Line) -> None:
    open_results(table)
    blows, targets = blows_of(state, table, line), state.named(line["targets"])
    if len(blows) == 1 and len(targets) > 1 and not blows[0].weapon.area:
        raise Refused(f"{blows[0].weapon.name} is no area attack, so it has one target")
    awake, defended = [target for target in targets if target.stun > 0], set[str]()
    for place, blow in enumerate(blows):
        standing = [target for target in awake if target.stun > 0] if awake else targets
        if not standing:
            table.tell("No target is left for {who}.", who=[blow.who for blow in blows[place:]])
            return
        struck = [standing[place % len(standing)]]
        if blow.weapon.area and len(targets) > 1:
            struck = [target for target in targets if not target.dead] or targets
        if state.round and not blow.who.left and not blow.who.held:
            phases.begin(state, table, blow.who, along=line["attackers"])
        for target in struck:
            if target.name not in defended:
                defended.add(target.name)
                defend(state, table, target, blows[place:], line.get("defend"))
        attack(state, table, blow, struck)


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
def coord(state: State, table: Table, line: Line) -> None:
    open_results(table)
    blows, target = blows_of(state, table, line), state.fighters[line["target"]]
    defend(state, table, target, blows, line.get("defend"))
    coordinate(state, table, blows, target, line.get("difficulty", 0))


@COMMANDS.add(
    "throw",
    "Throw an object at someone, for STR dice.",
    Word("who", kinds.FIGHTER),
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
def throw(state: State, table: Table, line: Line) -> None:
    open_results(table)
    fighter, target = state.fighters[line["who"]], state.fighters[line["target"]]
    phases.begin(state, table, fighter)
    if "weight" in line:
        spare = fighter.strength - ceil(10 + 5 * log2(line["weight"] / 100))
        reach = max(0, spare) * 4 * state.hex / 5 / (4 if fighter.prone else 2 if line.get("standing") else 1)
        if spare < 0:
            table.forbid(f"lifting {line['weight']:g} kg takes STR {fighter.strength - spare}")
        elif line.get("range", 0) > reach:
            table.forbid(f"with {spare} STR to spare, {fighter.name} can throw it {state.distance(round(reach, 1))}")
    dice = strength_dice(fighter.strength)
    if dice.count >= line.get("toughness", dice.count + 1):
        dice = d6(line["toughness"])
    awkward = -2 * (line.get("unbalanced", False) + line.get("unwieldy", False))
    end = strength_end(fighter, fighter.strength)
    thing = Weapon(name="a thrown object", damage=dice, ranged=True, ocv=awkward, end=end)
    blow = prepare(state, table, fighter, Declaration(mod=line.get("mod", 0), range=line.get("range")), thing)
    defend(state, table, target, [blow], line.get("defend"))
    attack(state, table, blow, [target])


@COMMANDS.add(
    "impact",
    "Roll the damage of landing from knockback.",
    Word("who", kinds.FIGHTER),
    Key("obstacle", kinds.POSITIVE, "the defence and BODY together of what they hit (open ground)"),
    Key("distance", DISTANCE, "how far they flew (their last knockback)"),
    example="impact Ogre obstacle=9",
)
def impact(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    if not fighter.thrown and "distance" not in line:
        raise Refused(f"{fighter.name} has not just been knocked back; give distance=")
    table.result.update(stun=0, body=0, stunned=False)
    hexes = int(line["distance"] // state.hex) if "distance" in line else fighter.thrown
    if not (hexes if "obstacle" in line else hexes // 2):
        table.tell("{who} lands unhurt.", who=fighter)
    damage.impact(state, table, fighter, hexes, line.get("obstacle"))


@COMMANDS.add(
    "hurt",
    "Damage with no attacker, such as a fall or a fire. Defences apply, and each victim rolls it.",
    Word("who", kinds.GROUP),
    Word("damage", DAMAGE),
    VS,
    flag("killing", "killing damage"),
    example="hurt Ash 6d6 vs=ed",
)
def hurt(state: State, table: Table, line: Line) -> None:
    dice, killing = line["damage"]
    source = Weapon(name="damage", damage=dice, vs=line.get("vs", "pd"), killing=line.get("killing", bool(killing)))
    table.result.update(stun=0, body=0, stunned=False)
    for fighter in state.named(line["who"]):
        rolled = damage.roll_damage(state, table, fighter, damage.dice_against(table, dice, source, fighter), source)
        stun, body = damage.taken(state, table, rolled, source, fighter)
        damage.tell_harm(table, "{who} is hit", stun, body, who=fighter)
        damage.suffer(state, table, fighter, stun, body)
