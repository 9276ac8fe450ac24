"""The other ways to spend a phase, and plain rolls."""

from onmark.core.errors import Refused
from onmark.core.names import pick
from onmark.core.table import Table
from onmark.core.text import fold, listed, one_line
from onmark.hero import grabs, levels, phases, slots, turns, views
from onmark.hero.blow import weapon_named
from onmark.hero.characteristics import field_of
from onmark.hero.commands.attacking import DISTANCE, MANEUVER, able
from onmark.hero.coordinated import per_score
from onmark.hero.fighter import Battle, Hero
from onmark.hero.guard import GUARDS, abort_to, take_guard
from onmark.hero.health import let_go, spend_end, take_recovery
from onmark.hero.maneuvers import ESCAPE, of_kind
from onmark.hero.phases import FULL, HALF
from onmark.hero.rolls import by_margin, cost, roll_for, succeeds
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("Phases")

ONE, SOME = Word("who", kinds.FIGHTER), Word("who", kinds.GROUP, many=True)
MOD = Key("mod", kinds.WHOLE, "any modifier to the roll")
_SLOT = kinds.from_text("SLOT", one_line, offers="slot")
_MARTIAL = Key("maneuver", MANEUVER, "a martial maneuver (the best)")
_ROLLS = ("str", "dex", "con", "int", "ego", "pre", "per")


def _acting(state: Battle, table: Table, line: Line, halves: int = HALF) -> list[Hero]:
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
    heroes = _acting(state, table, line)
    for hero in heroes:
        phases.hold(state, table, hero, line.get("trigger", ""), line.get("dex"))
    _tell(table, heroes, "{who} holds.", "{who} hold.")


@COMMANDS.add(
    "abort",
    "Defend at once, and give up the next phase. levels moves combat levels to DCV; power raises a defence.",
    Word("who", kinds.GROUP),
    Word("to", kinds.choice(*GUARDS, "levels", "power")),
    _MARTIAL,
    Key("with", _SLOT, "the defence to raise"),
    Key("for", kinds.FIGHTER, "block for someone else too, at -2"),
    Key("distance", DISTANCE, "how far to dive (one hex)"),
    example="abort Ash dodge",
)
def abort(state: Battle, table: Table, line: Line) -> None:
    to = line["to"]
    for key, wanted in (("with", "power"), ("for", "block"), ("distance", "dive")):
        if key in line and to != wanted:
            raise Refused(f"{key}= goes with abort to {wanted}")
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
    heroes = _acting(state, table, line)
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
    heroes = _acting(state, table, line)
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
            table.forbid(f"{hero.name} is held by {hero.grabbed_by or hero.carried_by}, until escape or release")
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
    spend_end(state, table, hero, cost(hero.strength, 5 if hero.heroic else 10))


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
    "switch",
    "Turn powers or multipower slots on. It is free before attacking; other slots go off to stay within the reserve.",
    ONE,
    Word("slots", _SLOT, many=True),
    flag("off", "turn them off"),
    Key("points", kinds.POSITIVE, "what a variable slot claims"),
    example="switch Ash field",
)
def switch(state: Battle, table: Table, line: Line) -> None:
    hero = state.fighters[line["who"]]
    known = {slot.name: slot for slot in slots.slots_of(hero)}
    wanted = [known[pick(typed, known, f"slot or power of {hero.name}'s called")] for typed in line["slots"]]
    names = listed([slot.name for slot in wanted])
    if line.get("off"):
        for slot in wanted:
            slots.turn(hero, slot, False)
        table.tell("{who} turns off {slots}.", who=hero, slots=names)
    else:
        if any(slot.pool or not slot.remark for slot in wanted):  # whether a limited power applies is no action
            phases.begin(state, table, hero)
        table.tell("{who} switches to {slots}.", who=hero, slots=names)
        slots.switch_on(table, hero, wanted, line.get("points"))
    turns.reorder(state, hero, arriving=False)


@COMMANDS.add(
    "assign",
    "Assign combat levels, which is free before attacking. They stay so, and those left over go to OCV.",
    Word("who", kinds.GROUP),
    Word("levels", kinds.from_text("LEVELS", one_line, offers="levels"), optional=True),
    Key("ocv", kinds.COUNT, "levels to keep in OCV"),
    Key("dcv", kinds.COUNT, "levels in DCV"),
    Key("damage", kinds.COUNT, "levels in damage; two give a damage class"),
    example="assign Ash dcv=1 damage=2",
)
def assign(state: Battle, table: Table, line: Line) -> None:
    for hero in _acting(state, table, line):
        sets = levels.movable(hero)
        if "levels" in line:
            name = pick(line["levels"], [one.name for one in hero.combat_levels], "set of levels")
            sets = [one for one in sets if one.name == name]
        levels.assign(hero, sets, line.get("dcv", 0), line.get("damage", 0), line.get("ocv", 0))
        table.confide("{who}: {levels}.", who=hero, levels="; ".join(map(views.levels_words, sets)) or "no levels")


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


def _read_roll(text: str) -> str | int:
    return fold(text) if fold(text) in _ROLLS else kinds.read_whole(text.removesuffix("-"), 1)


_ROLL = kinds.from_text("|".join((*_ROLLS, "N")), _read_roll, _ROLLS)


def _score(table: Table, hero: Hero, roll: str | int) -> int:
    if isinstance(roll, int):
        return table.score("skill", roll)
    if roll == "per":
        return per_score(table, hero)
    return table.score(f"{roll.upper()} roll", roll_for(getattr(hero, field_of(roll))))


@COMMANDS.add(
    "check",
    "A characteristic, PER or skill roll. In a contest, its margin is a penalty on the other's roll.",
    ONE,
    Word("roll", _ROLL),
    Word("other", kinds.FIGHTER, optional=True, after="vs"),
    Key("against", _ROLL, "the other's roll in a contest (the same)"),
    Key("complementary", _ROLL, "a complementary roll, made first"),
    MOD,
    flag("deliberate", "it takes a half phase, as a careful look does"),
    example="check Ash 12 vs Thug1 against=per",
)
def check(state: Battle, table: Table, line: Line) -> None:
    hero, roll, bonus = state.fighters[line["who"]], line["roll"], 0
    if line.get("deliberate"):
        phases.begin(state, table, hero)
        phases.spend(state, hero, HALF)
    if "complementary" in line:
        aid = table.check(hero, "complementary", _score(table, hero, line["complementary"]), by_margin)
        steps = aid.success * max(1, (aid.margin + 1) // 2)
        bonus = aid.half if state.options.complementary == "half" else steps
    score = _score(table, hero, roll) + table.mod("complementary", bonus) + table.mod("modifier", line.get("mod", 0))
    success, margin = table.check(hero, "per" if roll == "per" else "check", score, by_margin)
    if success and "other" in line:
        other, theirs = state.fighters[line["other"]], line.get("against", roll)
        score = _score(table, other, theirs) + table.mod(f"{hero.name}'s margin", -max(0, margin))
        success = not table.check(other, "per" if theirs == "per" else "check", score, succeeds)
        table.tell("{who} beats {other}." if success else "{other} beats {who}.", who=hero, other=other)
    else:
        table.tell("{who} succeeds[ by {by}]." if success else "{who} fails[ by {by}].", who=hero, by=abs(margin))
    table.result.update(success=success, margin=margin)


@COMMANDS.add(
    "race",
    "A held action against another's: the better DEX roll goes first. A purely defensive action needs no roll.",
    ONE,
    Word("other", kinds.FIGHTER, after="vs"),
)
def race(state: Battle, table: Table, line: Line) -> None:
    both = state.named([line["who"], line["other"]])
    own, theirs = (table.check(hero, "check", _score(table, hero, "dex"), by_margin).margin for hero in both)
    table.result.update(success=own > theirs, margin=own - theirs)
    if own == theirs:
        table.tell("{who} act at the same instant.", who=both)
    else:
        table.tell("{who} goes first.", who=both[own < theirs])
