"""Harm and help that come from no attack, and effects that wear off."""

from onmark.core import effects
from onmark.core.errors import Refused
from onmark.core.names import pick
from onmark.core.state import Effect
from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.gurps.commands.declaring import LOCATION
from onmark.gurps.model import conditions
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import DAMAGE
from onmark.gurps.rules.attack import apply, slam
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.injury import fatigue, healing, penetration, wounds
from onmark.gurps.rules.turn import maneuvers
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("Health", "setup")
_WHO = Word("who", kinds.GROUP)
_CHANGES = (  # each goes into the effect under its own name
    Key(conditions.SKILLS, kinds.WHOLE, "to DX, IQ and skills"),
    Key(conditions.DEFENCES, kinds.WHOLE, "to active defences"),
)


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
    if "damage" in line and not line["damage"].is_rolled:
        raise Refused("an affliction or binding is no damage: use effect, or set bound=")
    table.result["injury"] = 0
    for fighter in state.named(line["who"]):
        aimed_at = hit_locations.location_named(fighter, line.get("at", "torso"))
        location = aimed_at or hit_locations.at_random(table, fighter, fighter)
        before, weakness = scores.of(fighter, "hp"), line.get("weakness", False)
        if weakness and not scores.has(fighter, "supernatural_durability"):
            table.warn("Nothing comes of weakness here: {who} has none.", who=fighter)
        if "injury" in line:
            wound = wounds.wound_of(fighter, location, line["injury"])
            table.tell("{who} is hurt[ for {lost}].", who=fighter, lost=wound.injury)
            wounds.suffer(table, fighter, [wound], weakness=weakness)
        else:
            damage = line.get("damage") or slam.collision(fighter, line["collision"])
            hit = penetration.roll(table, fighter, penetration.pending_on(fighter, location, damage), fighter)
            apply.hurt_alone(table, fighter, hit, weakness=weakness)
        table.tally("injury", before - scores.of(fighter, "hp"))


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
    *_CHANGES,
    flag("helpless", "no actions and no defences"),
    flag("lift", "end it now"),
    example="effect Thug dazzled turns=2 mod=-3",
)
def effect(state: State, table: Table, line: Line) -> None:
    fighters, name = state.named(line["who"]), line["name"]
    if line.get("lift"):
        name = pick(name, dict.fromkeys(one.name for fighter in fighters for one in fighter.effects), "effect")
        for fighter in fighters:
            effects.lift(fighter, name)
        table.confide("{who}: {name} ends.", who=fighters, name=name)
        return
    for fighter in fighters:
        effects.lay_on(fighter, _effect_on(state, fighter, line))
    wording = "{who}: {name}, for {turns:turn}." if "turns" in line else "{who}: {name}."
    table.confide(wording, who=fighters, name=name, turns=line.get("turns", 0))


def _effect_on(state: State, fighter: Fighter, line: Line) -> Effect:
    imposes = [conditions.HELPLESS] if line.get("helpless") else []
    return Effect(
        line["name"],
        changes={key: amount for key, amount in line.given(_CHANGES).items() if amount},
        imposes=imposes + conditions.named(line["name"], hit_locations.body_of(fighter)),
        turns=line.get("turns", 0),
        fresh=state.up == fighter.name and bool(fighter.maneuver),  # he has already acted in this turn
    )
