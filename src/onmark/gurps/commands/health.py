"""Harm and help that come from no attack, and effects that wear off."""

from onmark.core.errors import Refused
from onmark.core.names import pick
from onmark.core.table import Table
from onmark.core.text import fold
from onmark.dice.notation import Dice
from onmark.gurps.commands.declaring import LOCATION
from onmark.gurps.model.fighter import Effect
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import DAMAGE
from onmark.gurps.rules.attack import apply, slam
from onmark.gurps.rules.character import hit_locations
from onmark.gurps.rules.injury import fatigue, healing, penetration, wounds
from onmark.gurps.rules.turn import maneuvers
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("Health", "setup")
_WHO = Word("who", kinds.GROUP)


@COMMANDS.add(
    "hurt",
    "Inflict injury, or damage that must get through DR, with all that follows from it.",
    _WHO,
    Word("injury", kinds.COUNT, optional=True),
    Key("damage", DAMAGE, "damage to roll, in place of an injury"),
    Key("collision", kinds.number(0), "in place of either: the yards a second at which they hit something solid"),
    Key("at", LOCATION, "a hit location, or random (torso)"),
    flag("weakness", "this is the weakness of one with Supernatural Durability"),
    role="action",
    example='hurt Thug damage="2d burn"',
)
def hurt(state: State, table: Table, line: Line) -> None:
    if sum(key in line for key in ("injury", "damage", "collision")) != 1:
        raise Refused("hurt takes one of: a number of HP, damage= or collision=")
    if "damage" in line and line["damage"].type in ("aff", "bind"):
        raise Refused("an affliction or binding is no damage: use effect, or set bound=")
    table.result["injury"] = 0
    for fighter in state.named(line["who"]):
        location = hit_locations.location_named(fighter, line.get("at", "torso")) or hit_locations.at_random(
            table, fighter, fighter
        )
        before = fighter.hp
        if "injury" in line:
            wound = wounds.wound_of(fighter, location, line["injury"])
            table.tell("{who} is hurt[ for {lost}].", who=fighter, lost=wound.injury)
            wounds.suffer(table, fighter, [wound], weakness=line.get("weakness", False))
        else:
            damage = line.get("damage") or slam.impact(2 * fighter.max_hp, line["collision"])
            hit = penetration.rolled_on(table, fighter, penetration.blow_on(fighter, location, damage), fighter)
            apply.hurt_alone(table, fighter, hit, weakness=line.get("weakness", False))
        table.tally("injury", before - fighter.hp)


@COMMANDS.add("tire", "Take FP. Below 0, each also costs 1 HP.", _WHO, Word("points", kinds.COUNT))
def tire(state: State, table: Table, line: Line) -> None:
    for fighter in state.named(line["who"]):
        table.tell("{who} tires[, by {points} FP].", who=fighter, points=line["points"])
        wounds.suffer(table, fighter, [fatigue.drain(table, fighter, line["points"])])


@COMMANDS.add(
    "heal",
    "Restore HP or FP, up to the maximum.",
    _WHO,
    Word("amount", kinds.DICE),
    flag("fp", "restore FP"),
    flag("wake", "and bring them round"),
    example="heal Ash 1d+1",
)
def heal(state: State, table: Table, line: Line) -> None:
    dice: Dice = line["amount"]
    if dice.high < 0:
        raise Refused("healing cannot be negative: use hurt or tire")
    for fighter in state.named(line["who"]):
        if fighter.dead:
            table.forbid(f"{fighter.name} is dead; set -dead changes that")
        points = max(0, table.roll(fighter, "healing", dice)) if dice.low < dice.high else dice.low
        if line.get("fp"):
            gained = max(0, min(points, fighter.max_fp - fighter.fp))
            fighter.fp += gained
        else:
            gained = healing.heal(fighter, points)
        if line.get("wake"):
            fighter.unconscious = fighter.dying = False
        table.tally("healed", gained)
        table.tell(
            "{who} recovers[ {gained} {pool}].", who=fighter, gained=gained, pool="FP" if line.get("fp") else "HP"
        )


@COMMANDS.add(
    "first_aid",
    "Roll First Aid on a patient. It spends a turn here; how long it really takes is the referee's call.",
    Word("medic", kinds.FIGHTER),
    Word("patient", kinds.FIGHTER, after="on"),
    Key("heals", kinds.DICE, "what a success restores, at least 1 (1d-3)"),
    Key("mod", kinds.WHOLE, "any modifier"),
    role="action",
)
def first_aid(state: State, table: Table, line: Line) -> None:
    medic, patient = state.fighters[line["medic"]], state.fighters[line["patient"]]
    if patient.dead:
        table.forbid(f"{patient.name} is dead")
    if maneuvers.take(state, table, medic, "first aid"):
        healing.first_aid(table, medic, patient, line.get("heals", Dice(1, add=-3)), line.get("mod", 0))


@COMMANDS.add(
    "effect",
    "Lay on an effect, which wears off by itself, or lift one.",
    _WHO,
    Word("name", kinds.NAME),
    Key("turns", kinds.POSITIVE, "how many of the bearer's own turns it lasts (until it is lifted)"),
    Key("mod", kinds.WHOLE, "to DX, IQ and skills"),
    Key("defence", kinds.WHOLE, "to active defences"),
    flag("helpless", "no actions and no defences"),
    flag("lift", "end it now"),
    example="effect Thug dazzled turns=2 mod=-3",
)
def effect(state: State, table: Table, line: Line) -> None:
    fighters, name = state.named(line["who"]), line["name"]
    if line.get("lift"):
        name = pick(name, dict.fromkeys(one.name for fighter in fighters for one in fighter.effects), "effect")
    for fighter in fighters:
        fighter.effects = [one for one in fighter.effects if fold(one.name) != fold(name)]
        if not line.get("lift"):
            numbers = (line.get(key, 0) for key in ("turns", "mod", "defence"))
            laid = Effect(name, *numbers)
            laid.helpless, laid.fresh = line.get("helpless", False), state.up == fighter.name and bool(fighter.maneuver)
            fighter.effects.append(laid)
    wording = (
        "{who}: {name} ends." if line.get("lift") else "{who}: {name}" + ", for {turns:turn}" * ("turns" in line) + "."
    )
    table.confide(wording, who=fighters, name=name, turns=line.get("turns", 0))
