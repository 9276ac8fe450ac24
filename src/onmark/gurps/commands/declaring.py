"""From an attack line to the strikes that it declares. Play and odds both read a line through here."""

from typing import Any

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.core.text import counted, listed, one_line
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import DAMAGE, Weapon
from onmark.gurps.rules.attack import path
from onmark.gurps.rules.attack.apply import BY_THE_RULES, RuledResults
from onmark.gurps.rules.attack.attack_maneuver import AttackManeuver
from onmark.gurps.rules.character import gear, hit_locations
from onmark.gurps.rules.coordinated.team import Team
from onmark.language import kinds
from onmark.language.command import Key, Line, flag

LOCATION = kinds.from_text("LOCATION", one_line, offers="location")
WITH = Key("with", kinds.WEAPON, "the weapon (the first that is ready)")
DEFEND = Key(
    "defend", kinds.choice("dodge", "parry", "block", "none"), "the target's defence (the best, or a question)"
)

# Each of these takes one value for all, or one for each attacker.
EACH = (
    Key("with", kinds.several(kinds.WEAPON), "the weapon (the first that is ready)"),
    Key("at", kinds.several(LOCATION), "a hit location, or random (torso)", of_target=True),
    Key("range", kinds.several(kinds.number(0)), "yards to the target"),
    Key("mod", kinds.several(kinds.WHOLE), "any other modifier to hit"),
    Key("from", kinds.several(kinds.choice("front", "side", "back")), "the side attacked"),
    Key("shots", kinds.several(kinds.whole(1, 1000)), "shots fired (1)"),
    Key("careful", kinds.several(kinds.COUNT), "take -1 to hit for each -2 on the collateral roll"),
    Key("deceptive", kinds.several(kinds.COUNT), "Deceptive Attack: take -2 to hit for each -1 on the defence"),
    Key("bonus", kinds.several(kinds.WHOLE), "added to the damage rolled"),
    Key("result", kinds.several(kinds.choice("hit", "miss", "critical", "roll")), "rule on the attack roll"),
)
STRIKE_KEYS = (
    EACH[0],
    DEFEND,
    *EACH[1:],
    Key("speed", kinds.number(0), "the target's yards a second"),
    Key("defend_mod", kinds.WHOLE, "any other modifier to the defence"),
    Key("damage", DAMAGE, "this attack's damage, in place of the weapon's"),
    Key("injury", kinds.COUNT, "rule on the injury"),
    Key("knockback", kinds.COUNT, "rule on the yards of knockback"),
    flag("retreat", "the target retreats"),
    flag("drop", "the target dodges and drops"),
    flag("acrobatic", "the target tries an acrobatic dodge"),
    flag("unseen", "the target cannot see the attacker: -4 to defend"),
    flag("unaware", "the target does not know of the attack: no defence"),
    flag("weakness", "this is the weakness of a target with Supernatural Durability"),
    flag("wild", "a wild attack, at -10, which hesitation counts as defensive"),
    flag("no_collateral", "waive the collateral roll"),
)
GOALS = ("harm", "stun", "drop", "knockback", "collateral")
PLAN_KEYS = (
    Key(
        "goal",
        kinds.choice(*GOALS),
        "what to rank by: most injury, stun, drop or knockback, or least collateral (harm)",
    ),
    *(key for key in STRIKE_KEYS if key.name not in ("result", "damage", "injury", "knockback")),
)
_PLAIN = {"mod": "mod", "range": "range", "shots": "shots", "careful": "careful", "deceptive": "deceptive"}
_PLAIN |= {"bonus": "bonus", "from": "side", "result": "ruled"}
_SHARED = ("speed", "defend", "retreat", "drop", "acrobatic", "unaware", "weakness", "no_collateral")


def _own_values(line: Line, place: int, count: int) -> dict[str, Any]:
    found = {}
    for key in EACH:
        if (values := line.values.get(key.name)) is not None:
            if len(values) not in (1, count):
                wanted = "one value" + (f", or {count}: one for each attacker" if count > 1 else "")
                raise Refused(f"{key.name} takes {wanted}, not {len(values)}")
            found[key.name] = values[place % len(values)]
    return found


def strike_of(table: Table, line: Line, attacker: Fighter, target: Fighter, place: int, count: int) -> Attack:
    """The strike that is number `place` of `count` on the line."""
    if attacker is target:
        raise Refused(f"{attacker.name} is both attacker and target")
    own = _own_values(line, place, count)
    weapon = weapon_of(table, attacker, own.get("with"))
    aimed_at = hit_locations.location_named(target, own["at"]) if "at" in own else hit_locations.torso(target)
    strike = Attack(attacker, target, weapon, line.get("damage") or path.damage_of(attacker, weapon), aimed_at)
    for key, value in own.items():
        if key in _PLAIN and value != "roll":
            setattr(strike, _PLAIN[key], value)
    for key in _SHARED:
        if key in line.values:
            setattr(strike, key, line[key])
    if line.get("unseen") or line.get("defend_mod"):
        strike.guards = (("unseen attacker", -4 * line.get("unseen", False)), ("referee", line.get("defend_mod", 0)))
    if count > 1:  # a value given for all applies to those whom it fits
        if weapon.ranged and len(line.get("deceptive", ())) == 1:
            strike.deceptive = 0
        if not weapon.ranged and len(line.get("shots", ())) == 1:
            strike.shots = 1
    _apply_all_out(table, line, strike)
    _check(table, strike)
    return strike


def weapon_of(table: Table, fighter: Fighter, typed: str | None) -> Weapon:
    if typed:
        return gear.weapon_named(fighter, typed)
    weapon = gear.default_weapon(fighter)
    first = fighter.weapons[0] if fighter.weapons else weapon
    if first.mishap and first is not weapon:
        wording = "{who}'s {first} is {mishap}, so this is with the {weapon}."
        table.warn(wording, who=fighter, first=first.name, mishap=first.mishap, weapon=weapon.name)
    return weapon


def _check(table: Table, strike: Attack) -> None:
    weapon, aimed_at = strike.weapon, strike.aimed_at
    if strike.shots > weapon.rof:
        table.forbid(f"{weapon.name} fires at most {counted(weapon.rof, 'shot')}")
    if weapon.ranged and 0 < weapon.max_range < strike.range:
        table.forbid(f"{weapon.name} reaches only {counted(weapon.max_range, 'yard')}")
    if weapon.ranged and strike.deceptive:
        table.forbid("a Deceptive Attack is for melee only")
    if aimed_at is not None and aimed_at.part != "torso":
        hit_locations.check_aim(table, strike.target, aimed_at, strike.damage)
        if weapon.area or weapon.cone:
            table.forbid(f"{weapon.name} strikes an area, and cannot be aimed at the {aimed_at.name}")


def _apply_all_out(table: Table, line: Line, strike: Attack) -> None:
    weapon, variant = strike.weapon, line.get("all_out")
    if variant in ("strong", "double", "feint") and weapon.ranged:
        table.forbid(f"a ranged All-Out Attack is determined or suppress, not {variant}")
    if variant == "strong":
        if weapon.source or weapon.power:
            table.warn("All-Out Attack (Strong) is only for damage that comes from ST.")
        extra = max(2, strike.damage.dice.count)
        strike.bonus += extra
        table.explain("B365", "All-Out Attack (Strong) adds {extra} to the damage rolled.", extra=extra)
    if variant == "suppress":
        if weapon.rof < 5:
            table.forbid(f"suppression fire needs RoF 5 or more, and {weapon.name} has {weapon.rof}")
        strike.shots, strike.aimed_at = strike.shots if "shots" in line else weapon.rof, None


def maneuver_of(line: Line) -> tuple[str, str]:
    named = {"all_out": "all-out attack", "moving": "move and attack", "wild": "wild attack"}
    chosen = [key for key in named if line.get(key)]
    if len(chosen) > 1:
        raise Refused(f"{listed(chosen)} are different maneuvers: choose one")
    return named[chosen[0]] if chosen else "attack", line.get("all_out", "")


def ruled_of(line: Line) -> RuledResults:
    return (
        RuledResults(line.get("injury"), line.get("knockback"))
        if "injury" in line or "knockback" in line
        else BY_THE_RULES
    )


def assault_of(state: State, table: Table, line: Line, attacker: Fighter) -> AttackManeuver:
    """One attacker's part of an `attack` line. Several attackers share the targets out among them."""
    attackers, targets = line["attackers"], state.named(line["targets"])
    place, count = attackers.index(attacker.name), len(attackers)
    action, variant = maneuver_of(line)
    two_weapons = count == 1 and len(line.get("with", ())) == 2
    doubles = [two_weapons, bool(line.get("rapid")), variant == "double"]
    if sum(doubles) > 1:
        raise Refused("two weapons, rapid and all_out=double each make two attacks: choose one for this line")
    found = AttackManeuver(
        attacker, [], action, variant, rapid=doubles[1], stands=line.get("stand", False), ruled=ruled_of(line)
    )
    if any(doubles):
        found.strikes = _pair(
            table, line, found, targets if count == 1 else [targets[place % len(targets)]], place, count
        )
        return found
    strike = strike_of(table, line, attacker, targets[place % len(targets)], place, count)
    found.strikes, found.area = [strike], strike.weapon.spreads or strike.damage.explosive
    if found.area:
        found.strikes = [strike_of(table, line, attacker, target, place, count) for target in targets]
        _place_in_blast(table, line, found.strikes)
    elif count < len(targets):
        raise Refused(f"that is {counted(len(targets), 'target')} for {counted(count, 'attacker')}: name fewer")
    elif "yards" in line:
        raise Refused(f"yards is for an explosion, and {strike.weapon.name} is none")
    if "charge" in line:
        if not attacker.waiting or strike.weapon.ranged:
            table.forbid("a thrust braced against a charge is a melee attack from a Wait")
        strike.bonus += line["charge"] // 2
    return found


def _pair(
    table: Table, line: Line, assault: AttackManeuver, targets: list[Fighter], place: int, count: int
) -> list[Attack]:
    """Two attacks on one line. With a lone attacker, a key's two values are one for each."""
    attacker = assault.attacker
    if len(targets) > 2:
        raise Refused("two attacks have at most two targets")
    if assault.variant == "double" and len(targets) > 1:
        table.forbid("both attacks of an All-Out Attack (Double) are on one foe")
    places = [(0, 2), (1, 2)] if count == 1 else [(place, count)] * 2
    pair = [strike_of(table, line, attacker, targets[-number], *at) for number, at in enumerate(places)]
    if assault.rapid:
        if pair[0].weapon.ranged:
            table.forbid("a Rapid Strike is for melee only")
        pair[0].terms = pair[1].terms = (("Rapid Strike", -3 if attacker.master else -6),)
    elif assault.variant != "double":
        if pair[1].weapon in gear.same_thing(attacker, pair[0].weapon) and pair[0].weapon.held:
            table.forbid("attacking with two weapons takes two different ones")
        pair[0].terms = (("two weapons", -4),)
        pair[1].terms = (("two weapons", -4), ("off hand", 0 if attacker.ambidextrous else -4))
        for strike in pair if len(targets) == 1 else ():
            strike.guards = (*strike.guards, ("two weapons at once", -1))
    return pair


def _place_in_blast(table: Table, line: Line, strikes: list[Attack]) -> None:
    if not strikes[0].damage.explosive:
        if "yards" in line:
            raise Refused(
                f"yards is for an explosion, and {strikes[0].weapon.name} does full damage throughout its area"
            )
        return
    yards = line.get("yards", [0] + [1] * (len(strikes) - 1))
    if len(yards) != len(strikes):
        raise Refused(f"yards takes {counted(len(strikes), 'value')}: each target's distance from the centre")
    if "yards" not in line and len(strikes) > 1:
        table.warn("The first target is taken as struck, and the rest as a yard away; yards=0,2,4 says otherwise.")
    for strike, distance in zip(strikes, yards, strict=True):
        strike.yards = max(1, distance) if distance else 0
        strike.aimed_at = hit_locations.torso(strike.target) if distance else strike.aimed_at


def team_of(state: State, table: Table, line: Line) -> tuple[Team, list[AttackManeuver]]:
    """A `coord` line: the team, and those who attack by themselves afterwards without ever having joined it."""
    mode, target = line["mode"], state.fighters[line["target"]]
    names, others = line["attackers"], line.get("then", [])
    everyone = state.named([*names, *others])
    if len({*names, *others}) < len(everyone):
        raise Refused("someone is named twice among the attackers and then=")
    strikes = [strike_of(table, line, one, target, place, len(everyone)) for place, one in enumerate(everyone)]
    team = Team(mode, target, strikes[: len(names)], jump=line.get("jump", False), vertical=line.get("vertical", False))
    team.ruled, team.distance = ruled_of(line), line.get("distance")
    if strangers := [name for name in line.get("out", []) if name not in names]:
        raise Refused(f"{listed(strangers)} cannot opt out of an attack without being named in it")
    team.opted_out = [strike for strike in team.declared if strike.attacker.name in line.get("out", ())]
    if team.size < 2:
        raise Refused("a coordinated attack takes two or more fighters")
    if not team.strikes:
        raise Refused("everyone has opted out: make it an ordinary attack")
    if mode != "launch" and (team.jump or team.vertical or team.distance is not None):
        raise Refused("jump, vertical and distance are for coord launch")
    if any(strike.damage.fragments for strike in team.declared):
        table.warn("Fragments are not rolled in a coordinated attack; hurt can inflict them.")
    if mode != "overwhelm":
        _check_one_spot(table, team)
    if mode == "launch":
        _check_willing(table, line, team)
    return team, [AttackManeuver(strike.attacker, [strike], *maneuver_of(line)) for strike in strikes[len(names) :]]


def _check_one_spot(table: Table, team: Team) -> None:
    first, *rest = team.strikes
    if any(strike.aimed_at is None for strike in team.strikes):
        raise Refused("a Wound attack is aimed at one location, so it cannot be random")
    if any(strike.aimed_at != first.aimed_at or strike.side != first.side for strike in rest):
        table.forbid("in a Wound attack everyone strikes one hit location, from one side")


def _check_willing(table: Table, line: Line, team: Team) -> None:
    if line.get("defend", "none") != "none":
        table.warn("{who} is willing, and does not defend.", who=team.target)
    if all(strike.attacker.side != team.target.side for strike in team.declared):
        table.warn("{who} is on another side, and is taken to be willing.", who=team.target)
    for strike in team.strikes:
        strike.defend = "none"
