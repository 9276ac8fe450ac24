"""Saves, Horror Factor, plain rolls, spells and psionics."""

from typing import Any, get_args

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.names import new_name, pick
from onmark.core.state import Effect
from onmark.core.table import Table
from onmark.core.text import fold, one_line
from onmark.game.battlefield import kinds as map_kinds
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag, keys_of
from onmark.palladium.commands import attacks, effect_keys, idle_keys
from onmark.palladium.commands.effect_keys import EFFECT_KEYS
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.saves import SaveKind
from onmark.palladium.model.spell import ENERGIES, Spell
from onmark.palladium.model.state import State
from onmark.palladium.rules import checks
from onmark.palladium.rules.magic import casting, horror, saves
from onmark.palladium.rules.on_map import things

COMMANDS = Commands("Saves, spells and psionics")
_MOD = Key("mod", kinds.WHOLE, "added to the roll")
_SAVE_KINDS: tuple[str, ...] = get_args(SaveKind)
_ALSO_CALLED = {"spell": "magic", "psionic": "psionics", "psi": "psionics", "lethal_poison": "poison", "hf": "horror"}
_SAVE_KIND = kinds.from_text(
    "KIND", lambda text: pick(_ALSO_CALLED.get(fold(text), text), _SAVE_KINDS, "kind of save called"), _SAVE_KINDS
)
_TRAIT = kinds.from_text("WHAT", one_line, offers="trait", examples=("45",))
_SPELL_KEYS = keys_of(Spell)
# A spell's own ppe= and isp= are its cost, so those that it lays on go by other names.
_SCORES = {key.name: key for key in EFFECT_KEYS.scores} | {
    str(energy): Key(f"{energy}_bonus", kinds.WHOLE, f"added to the target's {label}, and to their maximum")
    for energy, label in ENERGIES.items()
}
_LAID_ON = (*_SCORES.values(), *EFFECT_KEYS.others)
_ANSWERS = tuple(key for key in attacks.KEYS if key.name in ("defend", "reply"))


@COMMANDS.add(
    "save",
    "Roll a saving throw for each. It takes nobody's turn.",
    Word("who", kinds.GROUP),
    Word(
        "others",
        kinds.GROUP,
        many=True,
        optional=True,
        looks_like=rf"(?!({'|'.join([*_SAVE_KINDS, *_ALSO_CALLED])})$).*",
    ),
    Word("kind", _SAVE_KIND),
    Key("against", kinds.POSITIVE, "the number to reach (the usual one for that kind)"),
    Key("by", kinds.FIGHTER, "the caster whose spell strength it is, or the creature whose Horror Factor"),
    _MOD,
    example="save Ash poison",
)
def save(state: State, table: Table, line: Line) -> None:
    kind, source = line["kind"], state.fighters.get(line.get("by", ""))
    if source and ("against" in line or kind not in ("magic", "ritual", "horror")):
        table.warn("by= does nothing: this number does not depend on who it comes from.")
    elif source and kind == "horror" and not horror.factor(source):
        raise Refused(f"{source.name} has no Horror Factor; give the number with against=")
    fighters = state.named(list(dict.fromkeys(line["who"] + line.get("others", []))))
    saved = [saves.save(table, one, kind, source, line.get("against"), line.get("mod", 0)) for one in fighters]
    table.result["success"] = all(saved)


@COMMANDS.add(
    "horror",
    "Roll against a creature's Horror Factor, once in an encounter. It takes nobody's turn.",
    Word("creature", kinds.GROUP),
    Word("who", kinds.GROUP, many=True, after="vs"),
    _MOD,
    example="horror Thug vs heroes",
)
def horror_(state: State, table: Table, line: Line) -> None:
    victims = [name for name in line["who"] if name not in line["creature"]]
    if not victims:
        raise Refused("nobody rolls against his own Horror Factor")
    creatures = state.named(line["creature"])
    table.result["success"] = horror.confront(state, table, creatures, state.named(victims), line.get("mod", 0))


@COMMANDS.add(
    "check",
    "Roll an attribute on a d20, or a skill or a percentage on a d100. It takes nobody's turn.",
    Word("who", kinds.FIGHTER),
    Word("what", _TRAIT),
    Word("other", kinds.FIGHTER, optional=True, after="vs"),
    Key("against", _TRAIT, "what the other rolls in a contest (the same)", of_target=True),
    Key("mod", kinds.WHOLE, "added to the score"),
    example="check Ash ps vs Thug1",
)
def check(state: State, table: Table, line: Line) -> None:
    fighter, mod = state.fighters[line["who"]], line.get("mod", 0)
    what = checks.trait(fighter, line["what"])
    if "other" not in line:
        if "against" in line:
            raise Refused("against= is the other side of a contest, so it needs vs WHO")
        checks.check(table, fighter, what, mod)
    elif (other := state.fighters[line["other"]]) is fighter:
        raise Refused(f"{fighter.name} is on both sides of the contest")
    else:
        checks.contest(table, fighter, what, other, checks.trait(other, line.get("against", line["what"])), mod)


@COMMANDS.add(
    "spell",
    "Give a fighter or a group a spell or a psionic power, or change one. Its scores are laid on its target.",
    Word("who", kinds.GROUP),
    Word("spell", kinds.from_text("NAME", new_name, offers="spell", examples=("N",))),
    *(Key(energy, kinds.COUNT, f"its cost in {label}") for energy, label in ENERGIES.items()),
    *_SPELL_KEYS,
    Key("turns", kinds.POSITIVE, "the same as rounds"),
    *_LAID_ON,
    flag("remove", "take it away"),
    role="setup",
    example="spell Ash ward ppe=10 actions=2 armor=20 rounds=4",
)
def spell(state: State, table: Table, line: Line) -> None:
    for fighter in state.named(line["who"]):
        old = next((one for one in fighter.spells if fold(one.name) == fold(line["spell"])), None)
        if line.get("remove"):
            new = fighter.spell(line["spell"])
            fighter.spells.remove(new)
            if fighter.casting and fighter.casting.spell == new.name:
                fighter.casting = None
        elif old is None:
            fighter.spells.append(new := _changed(Spell(name=line["spell"]), line))
        else:
            fighter.spells[fighter.spells.index(old)] = new = _changed(old, line)
    removed = line.get("remove")
    idle_keys.warn(
        table, idle_keys.of_removal(line.given(), "spell") if removed else idle_keys.of_spell(new, line.given())
    )
    wording = "{who}: no more {spell}." if removed else "{who}: {spell}."
    table.confide(wording, who=state.named(line["who"]), spell=new.name)


def _changed(old: Spell, line: Line) -> Spell:
    given: dict[str, Any] = line.given(_SPELL_KEYS)
    costs = [energy for energy in ENERGIES if energy in line]
    if len(costs) > 1:
        raise Refused("a spell costs ppe= and a psionic power isp=, and nothing costs both")
    if "turns" in line and "rounds" in line:
        raise Refused("turns= and rounds= are the same thing; give one")
    given |= {"energy": costs[0], "cost": line[costs[0]]} if costs else {}
    given |= {"rounds": line["turns"]} if "turns" in line else {}
    changes = {score: line[key.name] for score, key in _SCORES.items() if key.name in line}
    effect = Effect(old.name, dict(old.changes) | changes, list(old.imposes))
    effect_keys.finish(effect, line)
    new = replace(old, **given, changes=tuple(effect.changes.items()), imposes=tuple(effect.imposes))
    if new.every and not (new.damage or new.heals):
        raise Refused("every= says how often a spell harms or heals, so it needs damage= or heals=")
    if new.rounds and new.every > new.rounds:
        raise Refused(f"with every={new.every} and rounds={new.rounds} it would end before it did anything")
    return new


@COMMANDS.add(
    "cast",
    "Spend an action on a spell or a psionic power. A longer casting takes a line for each action.",
    Word("who", kinds.FIGHTER),
    Word("spell", kinds.from_text("SPELL", one_line, offers="spell")),
    Word("targets", map_kinds.TARGETS, many=True, optional=True, after="vs"),
    Key("range", kinds.COUNT, "the distance in feet"),
    Key("mod", kinds.WHOLE, "added to the roll to strike, for a spell that can be dodged"),
    *_ANSWERS,
    example="cast Ash ward",
    players=(),
)
def cast(state: State, table: Table, line: Line) -> None:
    caster = state.fighters[line["who"]]
    chosen = caster.spell(line["spell"])
    casting.cast(state, table, caster, chosen, aim_of(state, line)[1])
    idle_keys.warn(table, idle_keys.of_cast(chosen, line.given(), finished=table.result["finished"]))


def aim_of(state: State, line: Line) -> tuple[Fighter, casting.Aim]:
    """The first target of a `cast` line, and all that the line says of where the spell goes."""
    caster, targets = state.fighters[line["who"]], line.get("targets", [])
    aimed_at = targets or (caster.casting.targets if caster.casting else ()) or [caster.name]
    first = things.target(state, aimed_at[0])
    response = attacks.response_of(first, line.values, only_foe=True)
    return first, casting.Aim(targets=targets, feet=line.get("range"), mod=line.get("mod", 0), response=response)
