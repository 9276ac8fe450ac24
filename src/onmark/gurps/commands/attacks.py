"""Attacking, alone and together."""

from contextlib import nullcontext
from dataclasses import replace

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.core.text import listed
from onmark.game.battlefield import kinds as map_kinds
from onmark.gurps.commands import declaring, idle_keys, moving, volleys
from onmark.gurps.commands.declaring import ATTACK_KEYS, DEFEND, PLAYERS_ATTACK_KEYS, SIGHT, WITH
from onmark.gurps.commands.sequence import Sequence
from onmark.gurps.commands.targets import attacker_and_target
from onmark.gurps.model.attack import Declaration
from onmark.gurps.model.damage_notation import NO_DAMAGE
from onmark.gurps.model.fighter import Fighter, Wait
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Zone
from onmark.gurps.rules.attack import attack_maneuver, feint, slam
from onmark.gurps.rules.attack.attack_maneuver import AttackManeuver
from onmark.gurps.rules.attack.declare import damage_of, declare
from onmark.gurps.rules.attack.options import automatic_fire
from onmark.gurps.rules.character import condition, gear
from onmark.gurps.rules.coordinated import coordinated_attack, instructions
from onmark.gurps.rules.on_map import watches
from onmark.gurps.rules.supplies import ammunition
from onmark.gurps.rules.turn import groups, maneuvers, order, turns
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("Attacks")
TEAMWORK = Commands("Teamwork")

_MOD = Key("mod", kinds.WHOLE, "any other modifier")
_NO_BLOW = Declaration(damage=NO_DAMAGE)
_LAUNCH = ("launch",)
_NOTHING_YET = {"injury": 0, "knockback": 0, "collateral": 0}


@COMMANDS.add(
    "attack",
    "Attack. A group attacks one after another, sharing the targets out; an area attack strikes every target.",
    Word("attackers", kinds.GROUP, many=True),
    Word("targets", map_kinds.TARGETS, many=True, optional=True, after="vs"),
    *ATTACK_KEYS,
    Key("hex", map_kinds.HEX, "on a map, aim an area attack at the ground there: +4, and no defence"),
    *moving.BEFORE_AN_ATTACK,
    Key("all_out", kinds.choice("determined", "strong", "double", "feint", "suppress"), "All-Out Attack"),
    flag("moving", "Move and Attack"),
    flag("rapid", "Rapid Strike: two attacks at -6; with all_out=double, a third follows at full skill"),
    flag("stand", "rise from kneeling in place of the step"),
    flag("all_attacks", "use every Extra Attack too, in the same way"),
    Key("yards", kinds.several(kinds.number(0)), "each target's distance from an explosion; 0 is a direct hit"),
    Key(
        "apart",
        kinds.several(kinds.number(0)),
        "spraying: the yards from each target to the next (1, or the map's)",
    ),
    Key("charge", kinds.COUNT, "yards that the foe ran onto a braced thrust"),
    example="attack Ash vs Thug1 at=arm Ash.hit=9",
    aliases=("a",),
    players=(*PLAYERS_ATTACK_KEYS, "all_out", "rapid", "moving", "stand", "all_attacks", "step", "to", "facing"),
)
def attack_(state: State, table: Table, line: Line) -> None:
    table.result.update(_NOTHING_YET)
    if state.map and state.options.collateral == "map":
        table.result.update(hit_friend=False, hit_bystander=False)
    sequence = Sequence(state, table, lambda state, table, who: volleys.maneuver_of(state, table, line, who))

    def act(attacker: Fighter) -> None:
        # The first attack uses up an Aim, and the rest are still made with the weapon that was aimed.
        aimed = {"with": [gear.default_weapon(attacker).name]} if attacker.aim else {}

        def extra_attack(state: State, table: Table, attacker: Fighter) -> AttackManeuver:
            return volleys.extra_attack_of(state, table, replace(line, values=aimed | line.values), attacker)

        attacked = sequence.attack(attacker)
        while attacked and line.get("all_attacks") and attacker.attacks_left and not attacker.out:
            attacked = sequence.attack(attacker, extra_attack)

    groups.each_in_turn(state, table, state.named(line["attackers"]), act, triggers=True)
    if state.map and line.get("all_out") == "suppress":
        watches.open_fire(state, table, state.fighters[line["attackers"][0]], at_a_hex=False)
    _warn_of_idle_keys(table, line, sequence)


def _warn_of_idle_keys(table: Table, line: Line, sequence: Sequence) -> None:
    for warning in idle_keys.of_attacks(line, sequence.as_declared):
        table.warn("{warning}", warning=warning)


@COMMANDS.add(
    "feint",
    "Feint, to lower a foe's defences against the next attack.",
    Word("attacker", kinds.FIGHTER),
    Word("target", kinds.FIGHTER, after="vs"),
    WITH,
    _MOD,
    *SIGHT,
    *moving.WITH_A_STEP,
    players=("with", "step", "facing"),
)
def feint_(state: State, table: Table, line: Line) -> None:
    feinter, foe = attacker_and_target(state, line)
    if not moving.steps_first(state, table, line, "attacker", foe):
        return
    weapon = declaring.weapon_of(table, feinter, line.get("with"), aimed=False)
    attack_maneuver.wield(state, table, feinter, weapon)
    if state.map and (why := declare(state, table, feinter, foe, weapon, _NO_BLOW).situation.objection):
        table.forbid(why)
    if maneuvers.take(state, table, feinter, "feint"):
        darkness, located = line.get("darkness", state.options.darkness), line.get("located", False)
        feint.feint(table, feinter, foe, weapon, line.get("mod", 0), darkness=darkness, located=located)
        feinter.evaluate = None
        maneuvers.finish(state, table, feinter)


@COMMANDS.add(
    "slam",
    "Run into a foe. Both are hurt, and either may fall.",
    Word("attacker", kinds.FIGHTER),
    Word("target", kinds.FIGHTER, after="vs"),
    Key("speed", kinds.number(0), "the yards a second at which they meet (the attacker's Move; on a map, his run)"),
    DEFEND,
    _MOD,
    *SIGHT,
    players=(),
)
def slam_(state: State, table: Table, line: Line) -> None:
    attacker, target = attacker_and_target(state, line)
    maneuvers.check_free_to_move(state, table, attacker)
    going, yards = moving.run_at(state, table, attacker, target) or (None, condition.move(attacker))
    said = declaring.declaration_of(line.given((DEFEND, _MOD, *SIGHT)))
    table.result.update(_NOTHING_YET)
    with going.supposed() if going else nullcontext():
        volley = slam.declared(state, table, attacker, target, line.get("speed", yards), said)
    attack_maneuver.make(
        state, table, AttackManeuver(attacker, [volley], approach=going.before_attack if going else None)
    )


@COMMANDS.add(
    "suppress",
    "Lay suppression fire on two yards of ground, until the firer's next turn. Give enter for anyone who is in it.",
    Word("attacker", kinds.FIGHTER),
    WITH,
    Key("shots", kinds.several(kinds.whole(1, 1000)), "shots fired (all that it can); 5,5 makes two zones"),
    Key("range", kinds.number(0), "yards to the zone"),
    Key("hex", map_kinds.HEXES, "on a map, the middle of each zone: whoever is or comes there is attacked"),
    players=("with", "shots", "range", "hex"),
)
def suppress(state: State, table: Table, line: Line) -> None:
    firer = state.fighters[line["attacker"]]
    weapon = declaring.weapon_of(table, firer, line.get("with"))
    damage_of(firer, weapon)  # refuse now one that could do nothing to those who enter
    zones = [Zone(shots, line.get("range")) for shots in line.get("shots", [ammunition.full_burst(weapon)])]
    if "hex" in line:
        watches.lay_out(state, table, firer, zones, line["hex"])
    automatic_fire.suppress(state, table, firer, weapon, zones)
    if "hex" in line:
        watches.open_fire(state, table, firer, at_a_hex=True)


@COMMANDS.add(
    "enter",
    "Someone is in a zone of suppression fire, or comes into it, and is attacked. It takes nobody's turn.",
    Word("targets", kinds.GROUP, many=True),
    Word("firer", kinds.FIGHTER, optional=True, after="vs"),
    Key("zone", kinds.POSITIVE, "which of the firer's zones (1)"),
    Key("range", kinds.number(0), "yards from the firer (the zone's)"),
    DEFEND,
    _MOD,
    *(
        key
        for key in ATTACK_KEYS
        if key.name in ("speed", "defend_mod", "drop", "feverish", "unaware", "no_collateral")
    ),
    example="enter Thug1 vs Ash",
)
def enter(state: State, table: Table, line: Line) -> None:
    firers = [one for one in state.fighters.values() if automatic_fire.zones_of(one)]
    if "firer" in line:
        firers = [one for one in firers if one.name == line["firer"]]
    if not firers:
        nobody = f"{line['firer']} has no" if "firer" in line else "nobody has any"
        raise Refused(f"{nobody} ground under suppression fire; suppress lays it down, until the firer's next turn")
    if len(firers) > 1:
        raise Refused(f"{listed([one.name for one in firers])} are suppressing: say whose zone it is, with vs NAME")
    table.result.update(_NOTHING_YET)
    said, number = declaring.declaration_of(line.given()), line.get("zone", 1)
    for target in state.named(line["targets"]):
        if automatic_fire.zones_of(firers[0]):  # his gun may have jammed on the last
            automatic_fire.enter(state, table, firers[0], target, number, said)


@TEAMWORK.add(
    "coord",
    "A Coordinated Attack: overwhelm a foe's defences, make one wound of all the hits, or launch a friend.",
    Word("mode", kinds.choice("overwhelm", "wound", "launch")),
    Word("attackers", kinds.GROUP, many=True),
    Word("target", kinds.FIGHTER, after="vs"),
    *ATTACK_KEYS,
    Key("out", kinds.several(kinds.FIGHTER), "those who opt out at the last moment, and attack alone afterwards"),
    Key("then", kinds.several(kinds.FIGHTER), "others, never part of it, who attack alone afterwards"),
    Key("all_out", kinds.choice("determined", "strong"), "All-Out Attack, for everyone"),
    flag("jump", "the friend who is launched coordinates, and jumps", _LAUNCH),
    flag("vertical", "launch straight up", _LAUNCH),
    Key("distance", kinds.number(0), "rule on the yards launched", modes=_LAUNCH),
    Key("goal", kinds.number(0), "yards that a launch must reach", modes=_LAUNCH),
    Key("hex", map_kinds.HEX, "on a map, the hex that the friend is launched at", modes=_LAUNCH),
    Key("step", map_kinds.HEXES, "on a map, the hex that each attacker steps to, or stays in"),
    example="coord overwhelm Ash Birch Cinder vs Brute",
    players=(*PLAYERS_ATTACK_KEYS, "all_out", "jump", "vertical"),
)
def coord(state: State, table: Table, line: Line) -> None:
    table.result.update(_NOTHING_YET | ({"distance": 0} if line["mode"] == "launch" else {}))

    def alone(state: State, table: Table, attacker: Fighter) -> AttackManeuver:
        return next(one for one in declaring.team_of(state, table, line)[1] if one.attacker is attacker)

    if not _team_steps(state, table, line):
        return
    sequence = Sequence(state, table, alone)
    team, afterwards = declaring.team_of(state, table, line)
    if not coordinated_attack.begin(state, table, team, *declaring.maneuver_named(line)):
        return
    sequence.note(team.declared)
    coordinated_attack.carry_out(state, table, team)
    if "goal" in line:
        reached = table.result["reached"] = table.result.get("distance", 0) >= line["goal"]
        table.tell("That is far enough." if reached else "That falls short.", team=team.fighters)
    _attack_afterwards(state, table, sequence, {one.attacker.name: one for one in afterwards})
    _warn_of_idle_keys(table, line, sequence)


def _team_steps(state: State, table: Table, line: Line) -> bool:
    """False if one of them is stopped."""
    if "step" not in line:
        return True
    attackers, target = state.named(line["attackers"]), state.fighters[line["target"]]
    if len(line["step"]) != len(attackers):
        raise Refused(f"step takes {len(attackers)} hexes, one for each attacker; one who stays gives his own")
    steps = zip(attackers, line["step"], strict=True)
    return all(moving.step_towards(state, table, attacker, to, target) for attacker, to in steps)


def _attack_afterwards(state: State, table: Table, sequence: Sequence, declared: dict[str, AttackManeuver]) -> None:
    if not declared:
        return
    if not state.supposing:
        turns.settle(state, table)

    def act(attacker: Fighter) -> None:
        sequence.attack(attacker, lambda *_: declared[attacker.name])

    groups.each_in_turn(state, table, state.named([*declared]), act, triggers=True, under_way=True)


@TEAMWORK.add(
    "prepare",
    "Put the faster members of a planned attack on Wait, each as his turn comes, until the slowest is up.",
    Word("attackers", kinds.GROUP, many=True),
    Word("target", kinds.FIGHTER, optional=True, after="vs"),
    example="prepare Ash Birch Cinder vs Brute",
)
def prepare(state: State, table: Table, line: Line) -> None:
    if not state.round:
        raise Refused("nobody needs to Wait before start")
    team = order.in_order(state, [one for one in state.named(line["attackers"]) if not one.waiting and not one.out])
    if len(team) < 2:
        table.tell("Everyone is ready.", team=state.named(line["attackers"]))
        return
    *faster, slowest = team
    trigger = f"{slowest.name} attacks" + (f" {line['target']}" if "target" in line else "")
    waiting: list[Fighter] = []

    def act(fighter: Fighter) -> None:
        if maneuvers.wait(state, table, fighter, Wait(trigger)):
            waiting.append(fighter)

    groups.each_in_turn(state, table, faster, act)
    if waiting:
        table.tell("{who} will wait for {leader}.", who=waiting, leader=slowest)


@TEAMWORK.add(
    "instruct",
    "Concentrate, and roll Leadership to set up one Coordinated Attack. Needed only in a realistic campaign.",
    Word("leader", kinds.FIGHTER),
    flag("signals", "by hand signals, which takes several turns: give this line on each"),
    *moving.WITH_A_STEP,
    players=("signals", "step", "facing"),
)
def instruct(state: State, table: Table, line: Line) -> None:
    leader = state.fighters[line["leader"]]
    if state.options.campaign == "cinematic":
        table.warn("A cinematic campaign needs no instructions.")
    elif not instructions.can_take_part(state, leader):
        table.forbid(f"{leader.name} cannot communicate at all")
    if moving.steps_first(state, table, line, "leader"):
        instructions.instruct(state, table, leader, line.get("signals", False))
