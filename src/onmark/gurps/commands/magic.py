"""Casting spells, keeping them up, and ending them."""

from typing import Any

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import QUIET, Table
from onmark.core.text import listed, one_line
from onmark.dice.notation import THREE_D6
from onmark.game.battlefield.kinds import HEX
from onmark.gurps.commands import moving, spell_setup
from onmark.gurps.commands.declaring import DEFEND, LOCATION, declaration_of
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import STRIKES, Casting, Charge, Running, Spell
from onmark.gurps.model.state import State
from onmark.gurps.rules.attack import attack_maneuver, defence_limits
from onmark.gurps.rules.attack.declare import declare
from onmark.gurps.rules.magic import casting, charges, energy, on_the_map, skill, spellbook, upkeep
from onmark.gurps.rules.magic.spellbook import Cast
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag
from onmark.language.parser import Die

COMMANDS = Commands("Spells")
COMMANDS += spell_setup.COMMANDS
DICE = {"cast": Die("the roll to cast a spell", THREE_D6, "B235")}

_WHO = Word("who", kinds.FIGHTER)
_SPELL = Word("spell", kinds.from_text("SPELL", one_line, offers="spell"))
_ON = Word("target", kinds.FIGHTER, optional=True, after="vs")
_ITEM = Key("item", kinds.from_text("POOL", one_line, offers="pool"), "a pool that pays first, such as a Powerstone")
_HP = Key("hp", kinds.COUNT, "how much of the cost is paid in HP, at -1 to the roll for each")
_OF_THE_CASTING = (  # each fills the field of its name in a Cast
    Key("energy", kinds.COUNT, "the energy put in, before size, radius and skill are counted (the least)"),
    Key("range", kinds.number(0), "yards to the subject, or to the nearest edge of the area (0)"),
    Key("radius", kinds.POSITIVE, "an Area's radius in yards (1)"),
    Key("mod", kinds.WHOLE, "any other modifier to the roll"),
    Key("time", kinds.POSITIVE, "turns that this casting takes, in place of the spell's"),
    _ITEM,
    _HP,
    flag("unseen", "the subject is neither seen nor touched: -5"),
)
_HEX = Key("hex", HEX, "on a map, the centre of an Area; all who are in it are its subjects, unless vs names them")
_OF_A_JET = (DEFEND, Key("at", LOCATION, "where a jet is aimed (torso)", of_target=True))
_AIM = tuple(key.name for key in _OF_A_JET)


@COMMANDS.add(
    "cast",
    "Cast a spell: one line for each turn of casting, or of building a Missile. Before start, one line does it all.",
    _WHO,
    _SPELL,
    Word("targets", kinds.GROUP, many=True, optional=True, after="vs"),
    *_OF_THE_CASTING,
    _HEX,
    *_OF_A_JET,
    *moving.WITH_A_STEP,
    example="cast Ash daze vs Thug1 range=3",
    players=("energy", "range", "radius", "hex", "at", "item", "step", "facing"),
)
def cast_(state: State, table: Table, line: Line) -> None:
    table.result.update(success=False, energy=0, injury=0, healed=0)
    if not moving.steps_first(state, table, line):
        return
    cast, progress = cast_of(state, line)
    _warn_of_idle_keys(table, line, cast.spell, bool(progress.subjects))
    targets = state.named(progress.subjects) if cast.spell.kind == "jet" else []
    if targets:
        _check_jet(state, table, progress, cast, targets)
    if cast.spell.kind == "area" and not cast.centre:
        _check_area(state, table, line, cast, progress)
    casting.cast_spell(state, table, cast, progress)
    if table.result["success"] and targets and charges.in_hand(cast.caster):
        volley = attack_maneuver.volley_of(_jet_at(state, table, progress, cast, targets[0]))
        attack_maneuver.make(state, table, attack_maneuver.AttackManeuver(cast.caster, [volley]))


def cast_of(state: State, line: Line) -> tuple[Cast, Casting]:
    """What was said on the earlier turns of a casting stands, except as this line changes it."""
    caster = state.fighters[line["who"]]
    spell = spellbook.named(caster, line["spell"])
    earlier = casting.under_way(state, caster, spell) or Casting(spell.name)
    said: dict[str, Any] = earlier.said | line.given((*_OF_THE_CASTING, _HEX, *_OF_A_JET))
    kept = {key: int(value) if isinstance(value, bool) else value for key, value in said.items()}
    said = {key: value for key, value in said.items() if key not in _AIM}
    centre, names = said.pop("hex", ""), line.get("targets") or earlier.subjects
    cast = Cast(caster, spell, [] if spell.kind in STRIKES else state.named(names), **said)
    centre = centre if spell.kind == "area" else ""
    helps = (spell.effect or spell.heals) and not (spell.resist or spell.damage)
    if centre:
        inside = on_the_map.in_area(state, centre, cast.radius)
        if not cast.subjects:
            cast.subjects, cast.centre = state.named(inside), centre
    elif not names and helps and spell.kind in ("regular", "blocking"):
        cast.subjects = [caster]
    if spell.kind in skill.AT_A_DISTANCE:
        measured = on_the_map.measure(state, cast, centre)
        cast = replace(cast, **{key: value for key, value in measured.items() if key not in said})
    return cast, Casting(spell.name, earlier.turns, names, kept)


def _check_area(state: State, table: Table, line: Line, cast: Cast, progress: Casting) -> None:
    """Subjects who have walked off since an earlier turn are left out, and do not stop the casting."""
    centre = str(progress.said.get("hex", ""))
    if not (why := on_the_map.why_not_inside(state, cast, centre)):
        return
    if line.get("targets") or "radius" in line or "hex" in line:
        table.forbid(why)
        return
    named, cast.subjects = cast.subjects, []
    for one in named:
        if on_the_map.why_not_inside(state, replace(cast, subjects=[*cast.subjects, one]), centre):
            table.warn("{who} is no longer in the Area with the rest; vs names the subjects afresh.", who=one)
        else:
            cast.subjects.append(one)


def aim_of(progress: Casting) -> dict[str, Any]:
    """The keys that are for the attack, from any turn of the casting."""
    return {key: value for key, value in progress.said.items() if key in _AIM}


def _check_jet(state: State, table: Table, progress: Casting, cast: Cast, targets: list[Fighter]) -> None:
    """As if it were in his hand already, so that nothing is refused after the roll."""
    caster, held = cast.caster, cast.caster.charge
    if len(targets) > 1:
        raise Refused(f"{cast.spell.name} is a jet, which strikes one foe")
    caster.charge = Charge(cast.spell.name, energy.put_in(cast))
    if not table.forced and charges.in_hand(caster):
        _jet_at(state, QUIET, progress, cast, targets[0])
    caster.charge = held


def _jet_at(state: State, table: Table, progress: Casting, cast: Cast, target: Fighter) -> Attack:
    jet = spellbook.attacks_of(cast.caster, cast.spell.name)[0]
    said = declaration_of({"range": cast.range or None, **aim_of(progress)})
    attack = declare(state, table, cast.caster, target, jet, said)
    if attack.situation.objection:
        table.forbid(attack.situation.objection)
    defence_limits.check_declared(table, [attack])
    return attack


def _warn_of_idle_keys(table: Table, line: Line, spell: Spell, has_a_target: bool) -> None:
    idle = [] if spell.kind == "area" else ["radius", "hex"]
    idle += [] if spell.kind in STRIKES and has_a_target else _AIM
    idle += [] if spell.kind in skill.AT_A_DISTANCE else ["unseen"] if has_a_target else ["unseen", "range"]
    if given := [key for key in idle if key in line]:
        table.warn("Nothing comes of {keys} in casting {spell}.", keys=listed(given), spell=spell.name)
    if spell.kind in ("missile", "melee") and line.get("targets"):
        table.confide("{spell} is only cast now; the attack that delivers it names its target.", spell=spell.name)


def _running(caster: Fighter, spell: Spell, line: Line) -> Running:
    """The one that will end soonest."""
    castings = [one for one in caster.running if one.spell == spell.name]
    castings = [one for one in castings if "target" not in line or line["target"] in one.subjects]
    if not castings:
        on = f" on {line['target']}" if "target" in line else ""
        raise Refused(f"{caster.name} has no {spell.name} running{on}")
    return min(castings, key=lambda one: one.left)


@COMMANDS.add(
    "maintain",
    "Pay a running spell's upkeep, at any time before it ends, for one more duration. It takes no turn.",
    _WHO,
    _SPELL,
    _ON,
    _ITEM,
    role="setup",
    players=("item",),
)
def maintain(state: State, table: Table, line: Line) -> None:
    caster = state.fighters[line["who"]]
    spell = spellbook.named(caster, line["spell"])
    upkeep.maintain(state, table, Cast(caster, spell, item=line.get("item", "")), _running(caster, spell, line))


@COMMANDS.add(
    "end_spell",
    "End a running spell early, for 1 energy; or give up one that is held or half cast, for nothing. It takes no turn.",
    _WHO,
    _SPELL,
    _ON,
    flag("free", "it costs nothing: it has been dispelled, or has ended by itself"),
    role="setup",
    players=(),
)
def end_spell(state: State, table: Table, line: Line) -> None:
    caster = state.fighters[line["who"]]
    spell = spellbook.named(caster, line["spell"])
    table.result["energy"] = 0
    if casting.under_way(state, caster, spell) or (caster.charge and caster.charge.spell == spell.name):
        if caster.charge and caster.charge.fleeting:
            caster.attacks_left = 0
        caster.casting, caster.charge, caster.concentrating = None, None, 0
        table.tell("{who} lets {spell} go.", who=caster, spell=spell.name)
        return
    running = _running(caster, spell, line)
    upkeep.end(state, table, caster, running)
    lapses = running.left <= 1  # he need only stop keeping it up
    energy.pay(table, Cast(caster, spell), 0 if line.get("free") or lapses else 1)


def area_of(state: State, line: Line) -> dict[str, int]:
    """For the web map: the hexes that a `cast` line would cover, each with its distance from the centre."""
    spell = spellbook.named(state.fighters[line["who"]], line["spell"])
    if spell.kind != "area" or "hex" not in line:
        return {}
    return on_the_map.hexes_of(state, line["hex"], line.get("radius", 1))
