"""From an attack line to the attacks that it declares. Play and odds both read a line through here."""

from typing import Any, get_args

from onmark.battlefield.field import map_of
from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.core.text import listed, one_line
from onmark.game.battlefield import kinds as map_kinds
from onmark.gurps.model.attack import Attack, Declaration, Effort, RuledResults
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.forms import FORMS
from onmark.gurps.model.maneuvers import Maneuver, Variant
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import DAMAGE, Weapon
from onmark.gurps.rules.attack.attack_maneuver import AttackManeuver
from onmark.gurps.rules.attack.declare import declare
from onmark.gurps.rules.attack.path import Volley
from onmark.gurps.rules.character import gear, hit_locations
from onmark.gurps.rules.coordinated import launch, pooled_wound
from onmark.gurps.rules.coordinated.team import Team
from onmark.language import kinds
from onmark.language.command import Key, Line, flag

LOCATION = kinds.from_text("LOCATION", one_line, offers="location")
WITH = Key("with", kinds.WEAPON, "the weapon (the first that is ready)")
DEFEND = Key(
    "defend", kinds.choice("dodge", "parry", "block", "none"), "the target's defence (the best, or a question)"
)
RETREAT_TO = Key("retreat_to", map_kinds.HEX, "on a map, the hex that the target retreats to (straight away)")
SIGHT = (
    Key("darkness", kinds.whole(0, 10), "the penalty for poor light, in place of the option's"),
    flag("located", "the attacker knows where an invisible target stands: -4, and no roll to hear"),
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
    Key("effort", kinds.several(kinds.choice(*get_args(Effort))), "1 FP a blow: Mighty Blows, or Flurry of Blows"),
)
ATTACK_KEYS = (
    EACH[0],
    DEFEND,
    *EACH[1:],
    Key("speed", kinds.number(0), "the target's yards a second"),
    Key("defend_mod", kinds.WHOLE, "any other modifier to the defence"),
    Key("damage", DAMAGE, "this attack's damage, in place of the weapon's"),
    Key("injury", kinds.COUNT, "rule on the injury"),
    Key("knockback", kinds.COUNT, "rule on the yards of knockback"),
    Key(
        "blocking",
        kinds.from_text("SPELL", one_line, offers="spell"),
        "the Blocking spell that the target defends with",
        of_target=True,
    ),
    flag("retreat", "the target retreats"),
    RETREAT_TO,
    Key("cover", map_kinds.OBJECT, "the object that the target is partly behind (on a map, what is there)"),
    flag("through", "shoot through the cover, at -2, or -10 if nothing of the target shows"),
    flag("drop", "the target dodges and drops"),
    flag("acrobatic", "the target tries an acrobatic dodge"),
    flag("feverish", "the target spends 1 FP for +2 to defend"),
    *SIGHT,
    Key("tags", FORMS, "what else this attack counts as, for Vulnerability and limited DR"),
    flag("unseen", "the target cannot see the attacker: -4 to defend"),
    flag("unaware", "the target does not know of the attack: no defence"),
    flag("weakness", "this is the weakness of a target with Supernatural Durability"),
    flag("wild", "a wild attack, at -10, which hesitation counts as defensive"),
    flag("no_collateral", "waive the collateral roll"),
)
PLAYERS_ATTACK_KEYS = ("with", "at", "shots", "range", "deceptive", "effort", "careful", "wild", "through", "hex")
GOALS = ("harm", "stun", "drop", "knockback", "collateral")
PLAN_KEYS = (
    Key(
        "goal",
        kinds.choice(*GOALS),
        "what to rank by: most injury, stun, drop or knockback, or least collateral (harm)",
    ),
    *(key for key in ATTACK_KEYS if key.name not in ("result", "damage", "injury", "knockback")),
)
_FIELD_OF = {"from": "arc"}  # in a Declaration, where it is not the key's own name
_MANEUVER_OF: dict[str, Maneuver] = {"all_out": "all-out attack", "moving": "move and attack", "wild": "wild attack"}


def attack_of(
    state: State, table: Table, line: Line, attacker: Fighter, target: Fighter, place: int, count: int
) -> Attack:
    """The attack that is number `place` of `count` on the line."""
    if attacker is target:
        raise Refused(f"{attacker.name} is both attacker and target")
    values = line.given() | _own_values(line, place, count)
    weapon = weapon_of(table, attacker, values.get("with"))
    unfitting = "deceptive" if weapon.ranged else "shots"
    if count > 1 and len(line.get(unfitting, ())) == 1:  # a value given for all applies to those whom it fits
        del values[unfitting]
    return declare(state, table, attacker, target, weapon, declaration_of(values))


def _own_values(line: Line, place: int, count: int) -> dict[str, Any]:
    found = {}
    for key in EACH:
        if (values := line.values.get(key.name)) is not None:
            if len(values) not in (1, count):
                wanted = "one value" + (f", or {count}: one for each attacker" if count > 1 else "")
                raise Refused(f"{key.name} takes {wanted}, not {len(values)}")
            found[key.name] = values[place % len(values)]
    return found


def declaration_of(values: dict[str, Any]) -> Declaration:
    """The line's other keys are about the maneuver or the team, not about one attack."""
    fields = {_FIELD_OF.get(key, key): value for key, value in values.items()}
    if "retreat_to" in fields:
        fields["retreat"] = True
    if "tags" in fields:
        fields["tags"] = tuple(fields["tags"])
    return Declaration(**{name: value for name, value in fields.items() if name in Declaration.__struct_fields__})


def weapon_of(table: Table, fighter: Fighter, typed: str | None, aimed: bool = True) -> Weapon:
    if typed:
        return gear.weapon_named(fighter, typed)
    weapon = gear.default_weapon(fighter, aimed)
    first = fighter.weapons[0] if fighter.weapons else weapon
    if first.mishap and first is not weapon:
        wording = "{who}'s {first} is {mishap}, so this is with the {weapon}."
        table.warn(wording, who=fighter, first=first.name, mishap=first.mishap, weapon=weapon.name)
    return weapon


def maneuver_named(line: Line) -> tuple[Maneuver, Variant]:
    chosen = [key for key in _MANEUVER_OF if line.get(key)]
    if len(chosen) > 1:
        raise Refused(f"{listed(chosen)} are different maneuvers: choose one")
    return _MANEUVER_OF[chosen[0]] if chosen else "attack", line.get("all_out", "")


def ruled_by(line: Line) -> RuledResults:
    return RuledResults(line.get("injury"), line.get("knockback"))


def team_of(state: State, table: Table, line: Line) -> tuple[Team, list[AttackManeuver]]:
    """A `coord` line: the team, and those who attack by themselves afterwards without ever having joined it."""
    target, names, others = state.fighters[line["target"]], line["attackers"], line.get("then", [])
    everyone = state.named([*names, *others])
    if len({*names, *others}) < len(everyone):
        raise Refused("someone is named twice among the attackers and then=")
    attacks = [attack_of(state, table, line, one, target, place, len(everyone)) for place, one in enumerate(everyone)]
    declared, alone = attacks[: len(names)], attacks[len(names) :]
    if strangers := [name for name in line.get("out", []) if name not in names]:
        raise Refused(f"{listed(strangers)} cannot opt out of an attack without being named in it")
    team = Team(
        line["mode"],
        target,
        declared,
        opted_out=[attack for attack in declared if attack.attacker.name in line.get("out", ())],
        jump=line.get("jump", False),
        vertical=line.get("vertical", False),
        ruled=ruled_by(line),
        distance=line.get("distance"),
        aim=line.get("hex", ""),
    )
    if team.aim:
        map_of(state).require(team.aim)
        if team.mode != "launch" or team.vertical or not state.figure(target):
            raise Refused("hex= is for launching a friend who is on the map, and not straight up")
    _check_team(table, team)
    return team, [AttackManeuver(one.attacker, [Volley(attacks=[one])], *maneuver_named(line)) for one in alone]


def _check_team(table: Table, team: Team) -> None:
    if team.size < 2:
        raise Refused("a coordinated attack takes two or more fighters")
    if not team.attacks:
        raise Refused("everyone has opted out: make it an ordinary attack")
    if team.mode != "launch" and (team.jump or team.vertical or team.distance is not None):
        raise Refused("jump, vertical and distance are for coord launch")
    if any(attack.damage.fragments for attack in team.declared):
        table.warn("Fragments are not rolled in a coordinated attack; hurt can inflict them.")
    if team.mode != "overwhelm":
        for attack in team.declared:
            if attack.declared.at is None:  # even on an invisible target, since they must all strike one spot
                attack.aimed_at = hit_locations.torso(team.target)
        pooled_wound.check_one_spot(table, team)
    if team.mode == "launch":
        launch.take_as_willing(table, team)
