"""The other ways to spend a phase."""

from onmark.core.errors import Refused
from onmark.core.names import pick
from onmark.core.table import Table
from onmark.core.text import listed, one_line
from onmark.hero import grabs, levels, phases, slots
from onmark.hero.blow import strength_end, weapon_named
from onmark.hero.commands.attacking import DISTANCE, MANEUVER, able
from onmark.hero.fighter import Battle, Hero
from onmark.hero.guard import GUARDS, abort_to, take_guard
from onmark.hero.health import let_go, spend_end, take_recovery
from onmark.hero.maneuvers import ESCAPE, of_kind
from onmark.hero.phases import FULL, HALF
from onmark.hero.rolls import cost, succeeds
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag
from onmark.language.tokens import quote

COMMANDS = Commands("Phases")

ONE, SOME = Word("who", kinds.FIGHTER), Word("who", kinds.GROUP, many=True)
MOD = Key("mod", kinds.WHOLE, "any modifier to the roll")
SLOT = kinds.from_text("SLOT", one_line, offers="slot")
_MARTIAL = Key("maneuver", MANEUVER, "a martial maneuver (the best)")


def acting(state: Battle, table: Table, line: Line, halves: int = HALF) -> list[Hero]:
    heroes = able(state, table, line["who"])
    for hero in heroes:
        phases.begin(state, table, hero, halves, line["who"])
    return heroes


def _one_acting(state: Battle, table: Table, line: Line, halves: int = HALF) -> Hero:
    hero = state.fighters[line["who"]]
    phases.begin(state, table, hero, halves)
    return hero


def _tell(table: Table, heroes: list[Hero], one: str, many: str, /, **facts: str) -> None:
    table.tell(one if len(heroes) == 1 else many, who=heroes, **facts)


@COMMANDS.add(
    "hold",
    "Hold what is left of the phase. It is lost when the next phase comes.",
    SOME,
    Key("trigger", kinds.TEXT, "the event to wait for"),
    Key("dex", kinds.WHOLE, "come up again on this lower DEX count"),
    example='hold Ash trigger="the door opens"',
    aliases=("wait",),
)
def hold(state: Battle, table: Table, line: Line) -> None:
    heroes = acting(state, table, line)
    for hero in heroes:
        phases.hold(state, table, hero, line.get("trigger", ""), line.get("dex"))
    _tell(table, heroes, "{who} holds.", "{who} hold.")


def preparation(state: Battle, team: list[Hero]) -> list[str]:
    """The lines by which the faster ones wait for the rest."""
    return [f"hold {quote(hero.name)}" for hero in phases.must_hold(state, team)]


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
def abort(state: Battle, table: Table, line: Line) -> None:
    to = line["to"]
    for key in line.command.keys:
        if key.name in line and key.modes and to not in key.modes:
            raise Refused(f"{key.name}= goes with abort to {listed(key.modes, 'or')}")
    for hero in able(state, table, line["who"]):
        if to in GUARDS:
            abort_to(state, table, hero, to, line.get("maneuver", ""), line.get("distance"))
            hero.guarding = line.get("for", "")
            continue
        phases.abort(state, table, hero)
        if to == "levels":
            if not (sets := levels.movable(hero)):
                raise Refused(f"{hero.name} has no combat levels that can go to DCV")
            levels.assign(hero, sets, sum(one.count for one in sets), 0)
            table.tell("{who} aborts, and puts everything into defence.", who=hero)
        else:
            powers = {power.name: power for power in hero.powers}
            if "with" not in line:
                raise Refused("say which defence to raise, as in with=field")
            power = powers[pick(line["with"], powers, f"power of {hero.name}'s called")]
            table.tell("{who} aborts to raise {power}.", who=hero, power=power.name)
            slots.switch_on(table, hero, [power])


@COMMANDS.add("dodge", "Dodge until the next phase: +3 DCV, or a martial dodge's.", SOME, _MARTIAL)
def dodge(state: Battle, table: Table, line: Line) -> None:
    heroes = acting(state, table, line)
    _tell(table, heroes, "{who} dodges.", "{who} dodge.")
    for hero in heroes:
        phases.spend(state, hero)
        take_guard(state, table, hero, "dodge", line.get("maneuver", ""))


@COMMANDS.add(
    "block",
    "Block hand-to-hand attacks until the next phase, or until a block fails.",
    SOME,
    _MARTIAL,
    Key("for", kinds.FIGHTER, "block for someone else too, at -2"),
)
def block(state: Battle, table: Table, line: Line) -> None:
    heroes = acting(state, table, line)
    _tell(table, heroes, "{who} stands ready to block.", "{who} stand ready to block.")
    for hero in heroes:
        phases.spend(state, hero)
        take_guard(state, table, hero, "block", line.get("maneuver", ""))
        hero.guarding = line.get("for", "")


@COMMANDS.add(
    "move",
    "Move: up to half of running is a half phase, and more is a full one.",
    SOME,
    Key("distance", DISTANCE, "how far (a half move)"),
    flag("full", "a full move"),
    flag("away", "out of the way of a haymaker"),
)
def move(state: Battle, table: Table, line: Line) -> None:
    for hero in able(state, table, line["who"]):
        half = (hero.running + 1) // 2
        distance = line.get("distance", hero.running if line.get("full") else half)
        halves = FULL if distance > half or line.get("full") else HALF
        phases.begin(state, table, hero, halves, line["who"])
        if hero.grabbed_by or hero.carried_by:
            why = f"{hero.name} is held by {hero.grabbed_by or hero.carried_by}, until escape or release"
            phases.object_to(state, table, why)
        if distance > hero.running:
            table.forbid(f"a full move of {hero.name}'s is {state.distance(hero.running)}")
        phases.spend(state, hero, halves)
        hero.aimed = ""
        wording = "{who} moves {distance}" + (", with {other}." if hero.grabbing else ".")
        other = [state.fighters[hero.grabbing]] if hero.grabbing else []
        table.tell(wording, who=hero, distance=state.distance(distance), other=other)
        spend_end(state, table, hero, cost(round(distance), 5 * state.hex))
        for foe in state.fighters.values() if line.get("away") else ():
            if foe.windup is not None and hero.name in foe.windup.targets:
                foe.windup.targets.remove(hero.name)


@COMMANDS.add("stand", "Stand up, in a half phase.", SOME)
def stand(state: Battle, table: Table, line: Line) -> None:
    fallen = [hero for hero in able(state, table, line["who"]) if hero.prone]
    if not fallen:
        raise Refused(f"nobody named is prone: {listed(line['who'])}")
    for hero in fallen:
        phases.begin(state, table, hero, HALF, line["who"])
        phases.spend(state, hero, HALF)
        hero.prone = False
    _tell(table, fallen, "{who} stands up.", "{who} stand up.")


def start_recovery(state: Battle, table: Table, hero: Hero) -> None:
    phases.spend(state, hero)
    slots.lapse(table, hero)
    if state.round:
        hero.recovering, hero.exposed, hero.stance = True, True, "Recovery"
    else:
        take_recovery(table, hero)


@COMMANDS.add(
    "recover",
    "Take a Recovery: a full phase at half DCV, which counts at the end of the segment unless damage spoils it. "
    "For someone Stunned, the phase ends that instead.",
    SOME,
)
def recover(state: Battle, table: Table, line: Line) -> None:
    named = state.named(line["who"])
    for hero in [one for one in named if not one.out] or named:
        dazed, hero.stunned = hero.stunned, False
        if state.round or hero.dead:
            phases.begin(state, table, hero, FULL, line["who"])
        if dazed and not hero.out:
            phases.spend(state, hero)
            table.tell("{who} spends the phase recovering from being Stunned.", who=hero)
        else:
            table.tell("{who} takes a Recovery.", who=hero)
            start_recovery(state, table, hero)


@COMMANDS.add(
    "aim",
    "Set: a full phase, for +1 with ranged attacks on one target.",
    ONE,
    Word("target", kinds.FIGHTER, after="vs"),
)
def aim(state: Battle, table: Table, line: Line) -> None:
    hero = _one_acting(state, table, line, FULL)
    phases.spend(state, hero)
    hero.aimed = line["target"]
    table.tell("{who} takes aim at {target}.", who=hero, target=state.fighters[hero.aimed])


@COMMANDS.add("escape", "Break out of a grab, by a STR contest.", ONE, _MARTIAL)
def escape(state: Battle, table: Table, line: Line) -> None:
    hero = _one_acting(state, table, line)
    known = {one.name: one for one in of_kind(hero, ESCAPE)}
    maneuver = known[pick(line["maneuver"], known, "escape")] if "maneuver" in line else next(iter(known.values()))
    table.result["success"] = grabs.escape(state, table, hero, maneuver)
    phases.spend(state, hero)
    spend_end(state, table, hero, strength_end(hero, hero.strength))


@COMMANDS.add("release", "Let go of a foe, or set a friend down. It takes no time.", ONE)
def release(state: Battle, table: Table, line: Line) -> None:
    hero = state.fighters[line["who"]]
    if not hero.grabbing:
        raise Refused(f"{hero.name} has hold of nobody")
    table.tell("{who} lets go of {other}.", who=hero, other=state.fighters[hero.grabbing])
    let_go(state, hero)


@COMMANDS.add("ready", "Pick up a dropped weapon, in a half phase.", ONE, Word("weapon", kinds.WEAPON, optional=True))
def ready(state: Battle, table: Table, line: Line) -> None:
    hero = _one_acting(state, table, line)
    dropped = [weapon_named(hero, line["weapon"])] if "weapon" in line else hero.weapons
    weapon = next((one for one in dropped if one.dropped), None)
    if weapon is None:
        raise Refused(f"{hero.name} has not dropped {line.get('weapon', 'anything')}")
    for other in hero.weapons:
        other.dropped &= other is not weapon and not (weapon.pool and other.pool == weapon.pool)
    phases.spend(state, hero, HALF)
    table.tell("{who} picks up {weapon}.", who=hero, weapon=weapon.name)


@COMMANDS.add(
    "paramedics",
    "Stop someone dying: a full phase, and a roll at -1 for each 2 BODY below zero.",
    ONE,
    Word("patient", kinds.FIGHTER, after="vs"),
    MOD,
)
def paramedics(state: Battle, table: Table, line: Line) -> None:
    hero, patient = _one_acting(state, table, line, FULL), state.fighters[line["patient"]]
    if patient.body > 0 or patient.stable or patient.dead:
        raise Refused(f"{patient.name} is {'dead' if patient.dead else 'not dying'}")
    score = table.score("Paramedics", hero.paramedics) + table.mod("BODY below zero", -(-patient.body // 2))
    score += table.mod("modifier", line.get("mod", 0))
    patient.stable = table.result["success"] = table.check(hero, "paramedics", score, succeeds)
    wording = "{who} stops {patient}'s bleeding." if patient.stable else "{who} cannot stop {patient}'s bleeding."
    table.tell(wording, who=hero, patient=patient)
    phases.spend(state, hero)
