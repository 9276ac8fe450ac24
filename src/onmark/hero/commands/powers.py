"""Dealing with powers that last, and giving a fighter skills and traits."""

from onmark.core.errors import Refused
from onmark.core.names import pick
from onmark.core.table import Table
from onmark.core.text import one_line
from onmark.hero import wording
from onmark.hero.commands import idle_keys, power_keys
from onmark.hero.commands.words import DISTANCE, GROUP, MOD, ONE
from onmark.hero.model.characteristics import POOLS
from onmark.hero.model.fighter import Declaration
from onmark.hero.model.lasting import Zone
from onmark.hero.model.powers import SENSES, Vulnerability
from onmark.hero.model.state import State
from onmark.hero.rules import health, skills
from onmark.hero.rules.attack import in_turn
from onmark.hero.rules.on_map import things
from onmark.hero.rules.powers import breaking, minds, senses, traits
from onmark.hero.rules.scores import letters
from onmark.hero.rules.turn import actions, phases
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("Powers")

_ZONE = kinds.from_text("NAME", one_line, examples=("wall",))
_FIGHTERS = kinds.several(kinds.FIGHTER)


@COMMANDS.add(
    "perceive",
    "Find a foe whom one cannot see: a half phase and a PER roll, which helps against that foe until the next phase.",
    ONE,
    Word("foe", kinds.FIGHTER, after="vs"),
    Key("range", DISTANCE, "how far off an invisible foe is (a hex)"),
    MOD,
    example="perceive Ash vs Thug1",
    players=(),
)
def perceive(state: State, table: Table, line: Line) -> None:
    fighter, foe = state.fighters[line["who"]], state.fighters[line["foe"]]
    senses.check_search(state, table, fighter, foe, line.get("range"))
    if senses.cannot_see(state, fighter, foe) != "invisible foe":
        idle_keys.warn(table, line, [fighter], "it is for the fringe of Invisibility; mod= gives any penalty", "range")
    table.result["success"] = actions.search(state, table, fighter, foe, line.get("mod", 0))


@COMMANDS.add(
    "breakout",
    "An extra EGO roll against each mental power that holds someone. Those that are due are rolled unasked.",
    ONE,
    MOD,
)
def breakout(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    if not fighter.minds:
        raise Refused(f"no mental power has hold of {fighter.name}")
    for hold in fighter.minds:
        minds.break_out(table, fighter, hold, line.get("mod", 0))
    table.result["success"] = not fighter.minds


def _zone(zones: list[Zone], typed: str | None, what: str) -> Zone:
    known = {zone.name: zone for zone in zones}
    if not known:
        raise Refused(f"there is no {what}; an attack with does=barrier or does=darkness makes one")
    if typed is None and len(known) > 1:
        raise Refused(f"say which: {', '.join(known)}")
    return zones[0] if typed is None else known[pick(typed, known, what)]


@COMMANDS.add(
    "breach",
    "Attack a Barrier or Force Wall itself.",
    ONE,
    Word("wall", _ZONE, optional=True),
    Key("with", kinds.WEAPON, "the weapon (the first that does BODY)"),
    Key("range", DISTANCE, "in inches, or metres in 6th edition"),
    Key("push", kinds.COUNT, "active points to push by, at 1 END each"),
    MOD,
    players=("with", "range", "push"),
)
def breach(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    zone = _zone([one for one in state.zones if one.wall is not None], line.get("wall"), "wall")
    phases.begin(state, table, fighter)
    aim = {key: line[key] for key in ("range", "push", "mod") if key in line}
    weapon = line.get("with") or breaking.usual_breaker(fighter).name
    attack = breaking.declare_blow(state, table, fighter, Declaration(weapon=weapon, shots=1, **aim))
    if zone.name in state.objects and zone.hexes:
        table.result["breached"] = False
        in_turn.attack(state, table, [attack], [things.stand_in(zone.name)])
        table.result["success"] = table.result["breached"]
        return
    table.result["success"] = table.result["breached"] = breaking.breach(state, table, attack, zone)


@COMMANDS.add(
    "zone",
    "Say who has gone behind a wall or into a Darkness, and who has come out; or take it away.",
    Word("name", _ZONE, optional=True),
    Key("in", _FIGHTERS, "those who are now inside"),
    Key("out", _FIGHTERS, "those who are now outside"),
    flag("lift", "it is gone"),
    role="setup",
)
def zone_(state: State, table: Table, line: Line) -> None:
    zone = _zone(state.zones, line.get("name"), "wall or Darkness")
    if line.get("lift"):
        state.lift(zone)
        table.tell("{name} is gone.", name=zone.name, who=state.named([zone.by] if zone.by else []))
        return
    zone.inside = [
        name for name in dict.fromkeys([*zone.inside, *line.get("in", ())]) if name not in line.get("out", ())
    ]
    table.confide("{name}: {inside} inside.", name=zone.name, inside=state.named(zone.inside) or "nobody")


@COMMANDS.add(
    "heal",
    "Give back STUN, BODY or END, up to the full score.",
    GROUP,
    *(Key(pool, kinds.COUNT, f"{pool.upper()} regained") for pool in POOLS),
    flag("adjustments", "end every Drain and Aid, and repair an automaton's abilities"),
    flag("over_time", "end all Damage Over Time"),
    role="setup",
    example="heal Ash stun=10",
)
def heal(state: State, table: Table, line: Line) -> None:
    if not any(line.given().values()):
        raise Refused("say what comes back, as in stun=10 or body=2")
    for fighter in state.named(line["who"]):
        adjusted, harmed = line.get("adjustments") and fighter.adjustments, line.get("over_time") and fighter.over_time
        if adjusted:
            table.confide("Every Drain and Aid on {who} ends.", who=fighter)
            with traits.changing(state, table, fighter):
                fighter.adjustments = []
        if harmed:
            table.confide("All Damage Over Time on {who} ends.", who=fighter)
            fighter.over_time = []
        gained = [health.restore(table, fighter, pool, line[pool]) for pool in POOLS if pool in line]
        if not (adjusted or harmed or any(gained)):
            table.confide("{who} has nothing to regain.", who=fighter)


@COMMANDS.add(
    "skill",
    "Give a fighter a skill, for check and for powers that require a roll. With 0 it is taken away.",
    GROUP,
    Word("name", kinds.from_text("NAME", one_line, offers="skill", examples=("Stealth",))),
    Word("roll", kinds.whole(0, 1000)),
    role="setup",
    example="skill Ash Breakfall 13",
)
def skill(state: State, table: Table, line: Line) -> None:
    fighters, name = state.named(line["who"]), line["name"]
    if not any(map(str.isalpha, name)):
        raise Refused("a skill's name needs a letter; check takes a plain number as it is")
    for fighter in fighters:
        known = skills.known_as(fighter, name)
        if isinstance(known, str):
            raise Refused(f"{name} is a score of its own: change it with set, as in {known}=12")
        fighter.skills.pop(known.name if known else name, None)
        fighter.skill_bases.pop(known.name if known else name, None)
        if line["roll"]:
            fighter.skills[name] = line["roll"]
    table.confide(
        "{who}: {name} {roll}-." if line["roll"] else "{who}: no {name}.", who=fighters, name=name, roll=line["roll"]
    )


@COMMANDS.add(
    "vulnerable",
    "Give a fighter a Vulnerability. You are asked whether it applies, unless the attack is named for it.",
    GROUP,
    Word("to", kinds.from_text("TEXT", one_line, examples=("fire",))),
    Key("times", kinds.number(1, 10), "the multiplier (1.5); 1 takes it away"),
    Key("of", kinds.choice("stun", "body", "effect"), "what is multiplied (stun)"),
    role="setup",
    example="vulnerable Ash fire times=2",
)
def vulnerable(state: State, table: Table, line: Line) -> None:
    fighters = state.named(line["who"])
    for fighter in fighters:
        new = Vulnerability(line["to"], line.get("times", 1.5), line.get("of", "stun"))
        others = [one for one in fighter.vulnerabilities if (letters(one.to), one.of) != (letters(new.to), new.of)]
        fighter.vulnerabilities = [*others, new] if new.times > 1 else others
    table.confide("{who}: {what}.", who=fighters, what=wording.vulnerability_words(new))


@COMMANDS.add(
    "traits",
    "Give a fighter the rarer defences and talents.",
    GROUP,
    Key("protections", power_keys.words("gills"), "the defences that stop an NND, such as Life Support; or none"),
    Key("targeting", kinds.several(kinds.choice(*SENSES)), "the senses by which they can aim, besides sight"),
    Key("rapid_attack", kinds.several(kinds.choice("hth", "ranged", "none")), "a Multiple Attack is a half phase"),
    Key("impenetrable", kinds.whole(0, 10), "levels against Penetrating"),
    flag("ask_again", "forget the standing answers of always and never"),
    role="setup",
    example='traits Ash protections="Life Support"',
)
def traits_(state: State, table: Table, line: Line) -> None:
    fighters = state.named(line["who"])
    for fighter in fighters:
        fighter.protections = list(line.get("protections", fighter.protections))
        fighter.targeting = [one for one in line.get("targeting", fighter.targeting) if one != "sight"]
        fighter.rapid_attack = [one for one in line.get("rapid_attack", fighter.rapid_attack) if one != "none"]
        fighter.impenetrable = line.get("impenetrable", fighter.impenetrable)
        if line.get("ask_again"):
            fighter.settled = {}
    table.confide("{who}: {what}.", who=fighters, what="; ".join(wording.trait_lines(fighters[-1])) or "no such traits")
