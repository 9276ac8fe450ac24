"""Harm and help that come from no attack."""

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.core.text import listed
from onmark.dice.notation import Dice
from onmark.gurps.commands.declaring import LOCATION
from onmark.gurps.model import forms
from onmark.gurps.model.body import Location
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import DAMAGE, RESIST
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.injury import collisions, fatigue, healing, penetration, wounds
from onmark.gurps.rules.injury.penetration import Hit
from onmark.gurps.rules.injury.wounds import Wound
from onmark.gurps.rules.lasting import aftermath, fire, poison
from onmark.gurps.rules.turn import maneuvers
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("Health", "setup")
_WHO = Word("who", kinds.GROUP)
_OF_DAMAGE = (
    Key("tags", forms.FORMS, "what else the damage is: silver, cold, inhaled"),
    Key("yards", kinds.number(0), "the distance from the centre of an explosion"),
    Key("resist", RESIST, "a roll that ends it, before each cycle: HT-2"),
    Key("cycles", kinds.whole(1, 1000), "how many times it does its damage, with this the first (1)"),
    Key("every", kinds.POSITIVE, "turns from one cycle to the next (1)"),
)


@COMMANDS.add(
    "hurt",
    "Inflict injury, or damage that must get through DR, with all that follows from it.",
    _WHO,
    Word("injury", kinds.COUNT, optional=True),
    Key("damage", DAMAGE, "damage to roll, in place of an injury"),
    Key("collision", kinds.number(0), "in place of either: the yards a second at which they hit something solid"),
    Key("at", LOCATION, "a hit location, or random (torso)"),
    *_OF_DAMAGE,
    flag("weakness", "this is the weakness of one with Supernatural Durability"),
    role="action",
    example='hurt Thug damage="2d burn"',
)
def hurt(state: State, table: Table, line: Line) -> None:
    _check_keys(line)
    if "every" in line and line.get("cycles", 1) < 2:
        table.warn("Nothing comes of every here: it says how often the damage repeats, so it needs cycles=.")
    table.result["injury"] = 0
    for fighter in state.named(line["who"]):
        aimed_at = hit_locations.location_named(fighter, line.get("at", "torso"))
        location = aimed_at or hit_locations.at_random(table, fighter, fighter)
        before = scores.now(fighter).hp
        if line.get("weakness") and not scores.now(fighter).supernatural_durability:
            table.warn("Nothing comes of weakness here: {who} has none.", who=fighter)
        if "injury" in line:
            _wound(state, table, line, fighter, wounds.wound_of(fighter, location, line["injury"]), [])
        else:
            _damage(state, table, line, fighter, location)
        table.tally("injury", before - scores.now(fighter).hp)


def _check_keys(line: Line) -> None:
    if sum(key in line for key in ("injury", "damage", "collision")) != 1:
        raise Refused("hurt takes one of: a number of HP, damage= or collision=")
    if "damage" not in line:
        if idle := list(line.given(_OF_DAMAGE)):
            raise Refused(f"{listed(idle)} can only go with damage=")
    elif not line["damage"].is_rolled:
        raise Refused("an affliction or binding is no damage: use effect, or set bound=")
    elif "yards" in line and not line["damage"].explosive:
        raise Refused('yards is for an explosion, such as damage="6d cr ex"')


def _damage(state: State, table: Table, line: Line, fighter: Fighter, location: Location) -> None:
    damage = line.get("damage") or collisions.collision(fighter, line["collision"])
    damage = replace(damage, tags=tuple(line.get("tags", ())))
    if "resist" in line and poison.resists(table, fighter, line["resist"], damage):
        table.tell("{who} resists.", who=fighter)
        return
    pending = penetration.pending_on(fighter, location, damage, from_centre=line.get("yards", 0))
    hit = penetration.roll(table, fighter, pending, fighter)
    wound = fatigue.drain(table, fighter, hit.injury) if damage.type == "fat" else wounds.wound_from(fighter, hit)
    _wound(state, table, line, fighter, wound, [hit])
    if hit.through:
        poison.dose(table, fighter, damage, line.get("cycles", 1), line.get("every", 1), line.get("resist"))


def _wound(state: State, table: Table, line: Line, fighter: Fighter, wound: Wound, hits: list[Hit]) -> None:
    wording = "{who} is hurt[ for {lost}]." if wound.injury or not hits else "{who} loses no HP."
    table.tell(wording, who=fighter, lost=wound.injury)
    consequences = wounds.suffer(table, fighter, [wound], weakness=line.get("weakness", False))
    aftermath.of_blows(state, table, fighter, hits, wound.injury, consequences)


@COMMANDS.add("tire", "Take FP. Below 0, each also costs 1 HP.", _WHO, Word("points", kinds.COUNT))
def tire(state: State, table: Table, line: Line) -> None:
    for fighter in state.named(line["who"]):
        table.tell("{who} tires[, by {points} FP].", who=fighter, points=line["points"])
        fatigue.spend(table, fighter, line["points"])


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
        gained = healing.refresh(fighter, points) if line.get("fp") else healing.heal(fighter, points)
        if line.get("fp") and not fatigue.tires(fighter):
            table.warn("Nothing comes of fp here: {who} never tires.", who=fighter)
        if line.get("wake") and not fighter.unconscious:
            table.warn("Nothing comes of wake here: {who} is not unconscious.", who=fighter)
        elif line.get("wake"):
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
    players=(),
)
def first_aid(state: State, table: Table, line: Line) -> None:
    medic, patient = state.fighters[line["medic"]], state.fighters[line["patient"]]
    if patient.dead:
        table.forbid(f"{patient.name} is dead")
    if scores.now(patient).unhealing:
        table.forbid(f"{patient.name} is Unhealing, so First Aid does nothing; heal and spells do work")
    if maneuvers.take(state, table, medic, "first aid"):
        healing.first_aid(table, medic, patient, line.get("heals", Dice(1, add=-3)), line.get("mod", 0))


@COMMANDS.add(
    "douse",
    "Take a Ready to beat out a fire. A bad one takes three, and then there is a DX roll.",
    Word("who", kinds.FIGHTER),
    Word("victim", kinds.FIGHTER, optional=True, after="on"),
    Key("mod", kinds.WHOLE, "any modifier"),
    role="action",
    players=(),
)
def douse(state: State, table: Table, line: Line) -> None:
    helper, victim = state.named([line["who"], line.get("victim", line["who"])])
    if victim.on_fire is None:
        raise Refused(f"{victim.name} is not on fire")
    if maneuvers.take(state, table, helper, "ready"):
        table.result["success"] = fire.beat_out(table, helper, victim, victim.on_fire, line.get("mod", 0))
        maneuvers.finish(state, table, helper)
