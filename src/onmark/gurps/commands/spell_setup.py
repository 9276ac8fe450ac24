"""`spell`: giving a fighter a spell, or saying what one on his sheet does."""

import re
from copy import deepcopy
from dataclasses import replace
from typing import Any

from onmark.core.errors import Refused
from onmark.core.names import candidates, new_name
from onmark.core.state import Effect
from onmark.core.table import Table
from onmark.core.text import fold
from onmark.gurps import effect_keys, spell_views
from onmark.gurps.model.damage_notation import Damage, parse_damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import STRIKES, Energy, Spell
from onmark.gurps.model.spell_notation import parse_energy, parse_resistance, parse_upkeep
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import DAMAGE
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.magic import skill, spellbook, upkeep
from onmark.gurps.rules.magic.spellbook import MOST_SPELLS
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag, keys_of

COMMANDS = Commands("Spells", "setup")


def _damage_a_point(text: str) -> Damage:
    """The books write it "1d burn/point"."""
    return parse_damage(re.sub(r"(?i)\s*(/|\bper\b)\s*(point|pt)\s*$", "", text))


_DAMAGE_A_POINT = kinds.from_text(DAMAGE.shape, _damage_a_point, examples=DAMAGE.examples)
_FIELDS = (  # each fills the field of its name
    *keys_of(Spell),
    Key("energy", kinds.from_text("COST", parse_energy, examples=("2", "1-4", "1/2")), "its cost: 3, or 1-4 (1)"),
    Key(
        "maintain",
        kinds.from_text("N|half|same|none", parse_upkeep, examples=("1", "half", "same")),
        "its upkeep, for each further duration (none)",
    ),
    Key("per", kinds.COUNT, "the energy that buys each helping of damage or healing (1); 0 if there is only one"),
)
_OWN_KEYS = (
    *_FIELDS,
    Key(
        "resist", kinds.from_text("ROLL", parse_resistance, examples=("HT", "Will-1")), "what its subject resists with"
    ),
    Key("damage", _DAMAGE_A_POINT, "its damage, for each point of energy"),
    Key(
        "every",
        kinds.POSITIVE,
        "its damage or heals comes once in so many turns while it lasts, and not at once",
    ),
    Key(
        "throw",
        kinds.WHOLE,
        "the skill to hit with a Missile, Melee spell or jet (Innate Attack or DX-4; DX for Melee)",
    ),
)
_TAKEN = {key.name for key in _OWN_KEYS}
_OF_ITS_EFFECT = tuple(key for key in effect_keys.EFFECT_KEYS.all if key.name not in _TAKEN)


@COMMANDS.add(
    "spell",
    "Give a fighter or a group a spell, or correct one. The keys of effect say what it lays on its subjects.",
    Word("who", kinds.GROUP),
    Word("name", kinds.from_text("NAME", new_name, offers="spell", examples=("N",))),
    *_OWN_KEYS,
    *_OF_ITS_EFFECT,
    flag("remove", "take it away"),
    example="spell Ash daze skill=15 energy=3 time=2 lasts=60 maintain=2 resist=HT helpless",
)
def spell_(state: State, table: Table, line: Line) -> None:
    fighters, restated = state.named(line["who"]), []
    for fighter in fighters:
        spell = _existing_or_new(fighter, line)
        effect = spell.effect
        if line.get("remove"):
            _remove(state, table, fighter, spell)
        else:
            _update(state, fighter, spell, line)
        if spell.effect != effect:
            restated.append((fighter, spell))
    wording = "{who}: {name} is gone." if line.get("remove") else "{who}: {spell}."
    table.confide(wording, who=fighters, name=spell.name, spell=spell_views.described(fighters[-1], spell))
    if "resist" in line and spell.resist and spell.kind in ("missile", "jet") and not (spell.effect or spell.heals):
        table.warn("Nothing comes of resist until {name} has an effect: its damage is not resisted.", name=spell.name)
    for fighter, spell in restated:
        upkeep.restate(state, table, fighter, spell)


def _existing_or_new(fighter: Fighter, line: Line) -> Spell:
    """With skill= or energy= it may be a new one, so only the whole name will do."""
    name, names = line["name"], [spell.name for spell in fighter.spells]
    found = next((spell for spell in fighter.spells if fold(spell.name) == fold(name)), None)
    if found:
        return found
    if line.get("remove") or ("skill" not in line and "energy" not in line and candidates(name, names)):
        return spellbook.named(fighter, name)
    if "," in name or len(names) >= MOST_SPELLS:
        raise Refused(
            "its name cannot hold a comma" if "," in name else f"a fighter has at most {MOST_SPELLS:,} spells"
        )
    fighter.spells.append(spell := Spell(name=name, skill=scores.now(fighter).iq, energy=Energy(1)))
    return spell


def _remove(state: State, table: Table, fighter: Fighter, spell: Spell) -> None:
    for running in [one for one in fighter.running if one.spell == spell.name]:
        upkeep.end(state, table, fighter, running)
    _let_go(fighter, spell)
    fighter.weapons = [weapon for weapon in fighter.weapons if weapon.spell != spell.name]
    fighter.spells = [other for other in fighter.spells if other is not spell]


def _let_go(fighter: Fighter, spell: Spell) -> None:
    if fighter.charge and fighter.charge.spell == spell.name:
        fighter.charge = None
    if fighter.casting and fighter.casting.spell == spell.name:
        fighter.casting = None


def _update(state: State, fighter: Fighter, spell: Spell, line: Line) -> None:
    ticks = _ticks(line)
    line = replace(line, values={key: value for key, value in line.values.items() if key not in ticks})
    given: dict[str, Any] = line.given(_FIELDS)
    if "energy" in line:
        spell.cost_in_words = ""
    if "damage" in line:
        given = {"per": 1, "further": None, **given}
    if given.get("kind", spell.kind) != spell.kind:
        _let_go(fighter, spell)
    for key, value in given.items():
        setattr(spell, key, value)
    if "skill" in line:  # it is given as it stands now, with effects in it
        spell.skill -= skill.basis(fighter, spell).level - spell.skill
    if "resist" in line:
        spell.resist, spell.resist_bonus = line["resist"]
    spell.unread = {key: words for key, words in spell.unread.items() if key not in line}
    if spell.energy and spell.energy.over > 1 and spell.kind != "area":
        raise Refused("only an Area spell's cost can be a fraction: add kind=area")
    if "maintain" in line and spell.maintain and not spell.lasts:
        raise Refused("maintain= buys another duration, so the spell needs lasts=")
    _arm(fighter, spell, line)
    _give_effect(state, fighter, spell, line, ticks)


def _ticks(line: Line) -> dict[str, Any]:
    """With `every`, the line's damage and healing belong to the spell's effect."""
    if "every" not in line:
        return {}
    return {"every": line["every"], **{key: str(line[key]) for key in ("damage", "heals") if key in line}}


def _arm(fighter: Fighter, spell: Spell, line: Line) -> None:
    """A spell that strikes has its damage on an attack, and any other has it on itself."""
    attacks = spellbook.attacks_of(fighter, spell.name)
    if spell.kind not in STRIKES:
        if "throw" in line:
            raise Refused("throw= is for kind=missile, melee or jet")
        if "damage" in line and not line["damage"].is_rolled:
            raise Refused("for a spell that is resisted, give resist= and the keys of its effect, such as helpless")
        made = [weapon for weapon in attacks if "spell" in weapon.typed]
        spell.damage = line.get("damage", spell.damage or (made[0].damage if made else None))
        spell.damage = spell.damage if spell.damage and spell.damage.is_rolled else None
        fighter.weapons = [weapon for weapon in fighter.weapons if not any(weapon is one for one in made)]
    elif not attacks:
        attacks = [spellbook.new_attack(fighter, spell)]
        attacks[0].typed = ["spell"]
        fighter.weapons += attacks
    for weapon in attacks:
        weapon.damage = line.get("damage", weapon.damage or spell.damage)
        if "throw" in line:
            weapon.skill = line["throw"] - scores.added_to(fighter, "skill")
        if "kind" in line:
            weapon.ranged = weapon.blockable = spell.kind == "missile"
    if spell.kind in STRIKES:
        spell.damage = None


def _give_effect(state: State, fighter: Fighter, spell: Spell, line: Line, ticks: dict[str, Any]) -> None:
    if not (given := line.given(_OF_ITS_EFFECT) | ticks):
        return
    effect, said = deepcopy(spell.effect) or Effect(spell.name), replace(line, values={**given, "name": spell.name})
    effect_keys.EFFECT_KEYS.read_into(effect, said)
    effect_keys.finish(state, fighter, effect, said)
    if ticks and not (effect.turns or spell.lasts):
        raise Refused("a spell that harms or heals turn by turn needs lasts= or turns=")
    effect.fresh = False
    spell.effect = effect if effect.changes or effect.imposes or effect.turns or effect.damage or effect.heals else None
