"""The other ways to spend a phase."""

from onmark.core.errors import Refused
from onmark.core.names import pick
from onmark.core.table import Table
from onmark.core.text import listed, one_line
from onmark.hero.commands.attacking import DISTANCE, MANEUVER, able
from onmark.hero.model.fighter import Fighter, State
from onmark.hero.model.maneuvers import ESCAPE, of_kind
from onmark.hero.model.rolls import cost, succeeds
from onmark.hero.rules import levels, multipowers
from onmark.hero.rules.attack import grabs
from onmark.hero.rules.attack.declare import strength_end, weapon_named
from onmark.hero.rules.attack.defence import GUARDS, abort_to, take_guard
from onmark.hero.rules.health import let_go, spend_end, take_recovery
from onmark.hero.rules.turn import phases
from onmark.hero.rules.turn.phases import FULL, HALF
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag
from onmark.language.tokens import quote

COMMANDS = Commands("Phases")

ONE, SOME = Word("who", kinds.FIGHTER), Word("who", kinds.GROUP, many=True)
MOD = Key("mod", kinds.WHOLE, "any modifier to the roll")
SLOT = kinds.from_text("SLOT", one_line, offers="slot")
_MARTIAL = Key("maneuver", MANEUVER, "a martial maneuver (the best)")


def acting(state: State, table: Table, line: Line, halves: int = HALF) -> list[Fighter]:
    fighters = able(state, table, line["who"])
    for fighter in fighters:
        phases.begin(state, table, fighter, halves, line["who"])
    return fighters


def _one_acting(state: State, table: Table, line: Line, halves: int = HALF) -> Fighter:
    fighter = state.fighters[line["who"]]
    phases.begin(state, table, fighter, halves)
    return fighter


def _tell(table: Table, fighters: list[Fighter], one: str, many: str, /, **facts: str) -> None:
    table.tell(one if len(fighters) == 1 else many, who=fighters, **facts)


@COMMANDS.add(
    "hold",
    "Hold what is left of the phase. It is lost when the next phase comes.",
    SOME,
    Key("trigger", kinds.TEXT, "the event to wait for"),
    Key("dex", kinds.WHOLE, "come up again on this lower DEX count"),
    example='hold Ash trigger="the door opens"',
    aliases=("wait",),
)
def hold(state: State, table: Table, line: Line) -> None:
    fighters = acting(state, table, line)
    for fighter in fighters:
        phases.hold(state, table, fighter, line.get("trigger", ""), line.get("dex"))
    _tell(table, fighters, "{who} holds.", "{who} hold.")


def preparation(state: State, team: list[Fighter]) -> list[str]:
    """The lines by which the faster ones wait for the rest."""
    return [f"hold {quote(fighter.name)}" for fighter in phases.must_hold(state, team)]


@COMMANDS.add(
    "abort",
    "Defend at once, and give up the next phase. levels moves combat levels to DCV; power raises a defence.",
    Word("who", kinds.GROUP),
    Word("to", kinds.choice(*GUARDS, "levels", "power")),
    _MARTIAL,
    Key("with", SLOT, "the defence to raise", modes=("power",)),
    Key("for", kinds.FIGHTER, "block for someone else too, at -2", modes=("block",)),
    Key("distance", DISTANCE, "how far to dive (one hex)", modes=("dive",)),
    example="abort Ash dodge",
)
def abort(state: State, table: Table, line: Line) -> None:
    to = line["to"]
    for key in line.command.keys:
        if key.name in line and key.modes and to not in key.modes:
            raise Refused(f"{key.name}= goes with abort to {listed(key.modes, 'or')}")
    for fighter in able(state, table, line["who"]):
        if to in GUARDS:
            abort_to(state, table, fighter, to, line.get("maneuver", ""), line.get("distance"))
            fighter.guarding = line.get("for", "")
            continue
        phases.abort(state, table, fighter)
        if to == "levels":
            if not (sets := levels.movable(fighter)):
                raise Refused(f"{fighter.name} has no combat levels that can go to DCV")
            levels.assign(fighter, sets, sum(one.count for one in sets), 0)
            table.tell("{who} aborts, and puts everything into defence.", who=fighter)
        else:
            powers = {power.name: power for power in fighter.powers}
            if "with" not in line:
                raise Refused("say which defence to raise, as in with=field")
            power = powers[pick(line["with"], powers, f"power of {fighter.name}'s called")]
            table.tell("{who} aborts to raise {power}.", who=fighter, power=power.name)
            multipowers.switch_on(table, fighter, [power])


@COMMANDS.add("dodge", "Dodge until the next phase: +3 DCV, or a martial dodge's.", SOME, _MARTIAL)
def dodge(state: State, table: Table, line: Line) -> None:
    fighters = acting(state, table, line)
    _tell(table, fighters, "{who} dodges.", "{who} dodge.")
    for fighter in fighters:
        phases.spend(state, fighter)
        take_guard(state, table, fighter, "dodge", line.get("maneuver", ""))


@COMMANDS.add(
    "block",
    "Block hand-to-hand attacks until the next phase, or until a block fails.",
    SOME,
    _MARTIAL,
    Key("for", kinds.FIGHTER, "block for someone else too, at -2"),
)
def block(state: State, table: Table, line: Line) -> None:
    fighters = acting(state, table, line)
    _tell(table, fighters, "{who} stands ready to block.", "{who} stand ready to block.")
    for fighter in fighters:
        phases.spend(state, fighter)
        take_guard(state, table, fighter, "block", line.get("maneuver", ""))
        fighter.guarding = line.get("for", "")


@COMMANDS.add(
    "move",
    "Move: up to half of running is a half phase, and more is a full one.",
    SOME,
    Key("distance", DISTANCE, "how far (a half move)"),
    flag("full", "a full move"),
    flag("away", "out of the way of a haymaker"),
)
def move(state: State, table: Table, line: Line) -> None:
    for fighter in able(state, table, line["who"]):
        half = (fighter.running + 1) // 2
        distance = line.get("distance", fighter.running if line.get("full") else half)
        halves = FULL if distance > half or line.get("full") else HALF
        phases.begin(state, table, fighter, halves, line["who"])
        if fighter.grabbed_by or fighter.carried_by:
            why = f"{fighter.name} is held by {fighter.grabbed_by or fighter.carried_by}, until escape or release"
            phases.object_to(state, table, why)
        if distance > fighter.running:
            table.forbid(f"a full move of {fighter.name}'s is {state.distance(fighter.running)}")
        phases.spend(state, fighter, halves)
        fighter.aimed = ""
        wording = "{who} moves {distance}" + (", with {other}." if fighter.grabbing else ".")
        other = [state.fighters[fighter.grabbing]] if fighter.grabbing else []
        table.tell(wording, who=fighter, distance=state.distance(distance), other=other)
        spend_end(state, table, fighter, cost(round(distance), 5 * state.hex))
        for foe in state.fighters.values() if line.get("away") else ():
            if foe.windup is not None and fighter.name in foe.windup.targets:
                foe.windup.targets.remove(fighter.name)


@COMMANDS.add("stand", "Stand up, in a half phase.", SOME)
def stand(state: State, table: Table, line: Line) -> None:
    fallen = [fighter for fighter in able(state, table, line["who"]) if fighter.prone]
    if not fallen:
        raise Refused(f"nobody named is prone: {listed(line['who'])}")
    for fighter in fallen:
        phases.begin(state, table, fighter, HALF, line["who"])
        phases.spend(state, fighter, HALF)
        fighter.prone = False
    _tell(table, fallen, "{who} stands up.", "{who} stand up.")


def start_recovery(state: State, table: Table, fighter: Fighter) -> None:
    phases.spend(state, fighter)
    multipowers.lapse(table, fighter)
    if state.round:
        fighter.recovering, fighter.exposed, fighter.stance = True, True, "Recovery"
    else:
        take_recovery(table, fighter)


@COMMANDS.add(
    "recover",
    "Take a Recovery: a full phase at half DCV, which counts at the end of the segment unless damage spoils it. "
    "For someone Stunned, the phase ends that instead.",
    SOME,
)
def recover(state: State, table: Table, line: Line) -> None:
    named = state.named(line["who"])
    for fighter in [one for one in named if not one.out] or named:
        dazed, fighter.stunned = fighter.stunned, False
        if state.round or fighter.dead:
            phases.begin(state, table, fighter, FULL, line["who"])
        if dazed and not fighter.out:
            phases.spend(state, fighter)
            table.tell("{who} spends the phase recovering from being Stunned.", who=fighter)
        else:
            table.tell("{who} takes a Recovery.", who=fighter)
            start_recovery(state, table, fighter)


@COMMANDS.add(
    "aim",
    "Set: a full phase, for +1 with ranged attacks on one target.",
    ONE,
    Word("target", kinds.FIGHTER, after="vs"),
)
def aim(state: State, table: Table, line: Line) -> None:
    fighter = _one_acting(state, table, line, FULL)
    phases.spend(state, fighter)
    fighter.aimed = line["target"]
    table.tell("{who} takes aim at {target}.", who=fighter, target=state.fighters[fighter.aimed])


@COMMANDS.add("escape", "Break out of a grab, by a STR contest.", ONE, _MARTIAL)
def escape(state: State, table: Table, line: Line) -> None:
    fighter = _one_acting(state, table, line)
    known = {one.name: one for one in of_kind(fighter, ESCAPE)}
    maneuver = known[pick(line["maneuver"], known, "escape")] if "maneuver" in line else next(iter(known.values()))
    table.result["success"] = grabs.escape(state, table, fighter, maneuver)
    phases.spend(state, fighter)
    spend_end(state, table, fighter, strength_end(fighter, fighter.strength))


@COMMANDS.add("release", "Let go of a foe, or set a friend down. It takes no time.", ONE)
def release(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    if not fighter.grabbing:
        raise Refused(f"{fighter.name} has hold of nobody")
    table.tell("{who} lets go of {other}.", who=fighter, other=state.fighters[fighter.grabbing])
    let_go(state, fighter)


@COMMANDS.add("ready", "Pick up a dropped weapon, in a half phase.", ONE, Word("weapon", kinds.WEAPON, optional=True))
def ready(state: State, table: Table, line: Line) -> None:
    fighter = _one_acting(state, table, line)
    dropped = [weapon_named(fighter, line["weapon"])] if "weapon" in line else fighter.weapons
    weapon = next((one for one in dropped if one.dropped), None)
    if weapon is None:
        raise Refused(f"{fighter.name} has not dropped {line.get('weapon', 'anything')}")
    for other in fighter.weapons:
        other.dropped &= other is not weapon and not (weapon.pool and other.pool == weapon.pool)
    phases.spend(state, fighter, HALF)
    table.tell("{who} picks up {weapon}.", who=fighter, weapon=weapon.name)


@COMMANDS.add(
    "paramedics",
    "Stop someone dying: a full phase, and a roll at -1 for each 2 BODY below zero.",
    ONE,
    Word("patient", kinds.FIGHTER, after="vs"),
    MOD,
)
def paramedics(state: State, table: Table, line: Line) -> None:
    fighter, patient = _one_acting(state, table, line, FULL), state.fighters[line["patient"]]
    if patient.body > 0 or patient.stable or patient.dead:
        raise Refused(f"{patient.name} is {'dead' if patient.dead else 'not dying'}")
    score = table.score("Paramedics", fighter.paramedics) + table.mod("BODY below zero", -(-patient.body // 2))
    score += table.mod("modifier", line.get("mod", 0))
    patient.stable = table.result["success"] = table.check(fighter, "paramedics", score, succeeds)
    wording = "{who} stops {patient}'s bleeding." if patient.stable else "{who} cannot stop {patient}'s bleeding."
    table.tell(wording, who=fighter, patient=patient)
    phases.spend(state, fighter)
