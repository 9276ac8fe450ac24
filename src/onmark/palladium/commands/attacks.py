"""The `attack` command: who strikes, with what, and in whose turn."""

from collections.abc import Callable

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag
from onmark.palladium.model.fighter import Fighter, State
from onmark.palladium.model.state import NATURAL
from onmark.palladium.rules.attack.declare import (
    MOVES,
    Attack,
    Details,
    check_pair,
    declare,
    helpless,
    part_at,
    take_in_hand,
    weapons_named,
)
from onmark.palladium.rules.attack.defence import DEFENCES
from onmark.palladium.rules.attack.landing import PULLS
from onmark.palladium.rules.attack.path import Response, exchange
from onmark.palladium.rules.turn import melee_round

COMMANDS = Commands("Attacking")

KEYS = (
    Key("with", kinds.several(kinds.WEAPON), "the weapon (the first in hand); with Paired Weapons, two", pair=True),
    Key("defend", kinds.choice(*DEFENCES), "the answer (the best defence, or a question for real dice)"),
    Key("as", kinds.choice(*MOVES), "a move in place of a plain strike"),
    Key("mod", kinds.WHOLE, "added to the roll to strike"),
    Key(
        "reply",
        kinds.several(kinds.WEAPON),
        "what the defender strikes back with; with Paired Weapons, two",
        of_target=True,
        pair=True,
    ),
    flag("cancel_reply", "the referee rules that the first blow spoils the reply"),
    flag("roll_with", "if hit by a blunt blow, the defender spends an attack to roll with the impact"),
    Key("pull", kinds.choice(*PULLS), "pull the punch, to this much of its damage"),
    Key("also", kinds.FIGHTER, "with Paired Weapons, a second target for the second weapon"),
    Key("from", kinds.choice("front", "side", "back"), "an attack from the back cannot be answered"),
    flag("surprise", "an ambush or an unseen sniper: it cannot be answered"),
    flag("aimed", "an aimed shot"),
    flag("burst", "a burst of fire"),
    flag("wild", "a wild shot"),
    Key("at", kinds.NAME, "a called shot, at this location"),
    flag("small", "the mark is small: -4"),
    Key("range", kinds.COUNT, "the distance in feet; gunfire is hard to dodge within 50"),
    flag("moving", "the target of a ranged attack is moving: -1"),
    flag("evading", "the target of a ranged attack is moving and evading: -2"),
    Key("rolled", NATURAL, "for odds and plans: the natural d20 to strike, once it is known"),
)


@COMMANDS.add(
    "attack",
    "Strike at someone, who may defend or strike back. A group attacks one after another.",
    Word("attackers", kinds.GROUP, many=True),
    Word("target", kinds.FIGHTER, after="vs"),
    *KEYS,
    example="attack Ash vs Thug1 with=sword defend=simultaneous reply=club",
    aliases=("a",),
)
def attack(state: State, table: Table, line: Line) -> None:
    if "rolled" in line:
        raise Refused(f"rolled= is for odds and plans; in play, write {line['attackers'][0]}.hit={line['rolled']}")
    details, target = line.values, state.fighters[line["target"]]
    attackers, together = acting(state, details)
    if len(line["attackers"]) > 1 and (
        idle := [name for name in line["attackers"] if state.fighters[name] not in attackers]
    ):
        table.explain("passes", "No attack to make now: {who}.", who=state.named(idle))
    if together and state.queue[: len(attackers)] != [one.name for one in attackers]:
        table.ruling("A group that attacks on one line takes its turns for this pass together.")

    def take_turn(attacker: Fighter, blow: Attack) -> None:
        melee_round.take_turn(state, table, attacker, "shot" if blow.gun else blow.move, blow.cost, together)

    volley(state, table, attackers, details, take_turn)
    melee_round.answer_next(state, target)


def volley(
    state: State, table: Table, attackers: list[Fighter], details: Details, pay: Callable[[Fighter, Attack], None]
) -> None:
    """Each attacks in turn, until the target drops."""
    table.result.update(damage=0, damage_back=0, hit=False)
    target = state.fighters[details["target"]]
    response, was_out = response_of(details), target.out
    if target.real_dice and "defend" not in details:
        response.defence = ""  # reply= may have come with the answer to the question, which must still be taken
    for place, attacker in enumerate(attackers):
        if target.out and not was_out:
            table.tell("That leaves {who} yet to act.", who=attackers[place:])
            break
        blow, *others = blows_of(state, table, attacker, details)
        pay(attacker, blow)
        exchange(state, table, attacker, blow, target, response)
        for second in others:
            exchange(state, table, attacker, second, state.fighters[details["also"]], Response())
        if state.round and (others or len(blow.weapons) > 1):
            attacker.open = True
        response = replace(response, strict=False)


def acting(state: State, details: Details) -> tuple[list[Fighter], bool]:
    """Those named who attack, in order; and whether they are a group, one of whom is up."""
    named = state.named(details["attackers"])
    if details["target"] in details["attackers"]:
        raise Refused(f"{details['target']} is both attacker and target")
    if "also" in details and (len(named) > 1 or details["also"] in (details["target"], named[0].name)):
        raise Refused("also= is one attacker's second target, who must be someone else")
    if len(named) == 1:
        return named, False
    able = [fighter for fighter in named if not helpless(fighter)]
    if not able:
        raise Refused(f"none of them can attack: {helpless(named[0])}")
    if melee_round.up(state) in able:
        return [one for one in state.named(state.queue) if one in able and melee_round.has_turn(state, one)], True
    return [fighter for fighter in able if fighter.attacks or not state.round] or able, False


def response_of(details: Details) -> Response:
    defence = details.get("defend", "simultaneous" if "reply" in details else "")
    if defence not in ("", "simultaneous") and ("reply" in details or details.get("cancel_reply")):
        raise Refused(f"with defend={defence} there is no reply; striking back is defend=simultaneous")
    return Response(
        defence=defence,
        reply=details.get("reply"),
        roll_with=details.get("roll_with", False),
        cancel_reply=details.get("cancel_reply", False),
    )


def blows_of(state: State, table: Table, attacker: Fighter, details: Details) -> list[Attack]:
    """The attacker's blow; or, with a second target, one for each."""
    if why := helpless(attacker):
        table.forbid(why)
    weapons, target = weapons_named(attacker, details.get("with")), state.fighters[details["target"]]
    if "with" not in details and details.get("as", "strike") not in ("strike", "disarm"):
        weapons = [next(weapon for weapon in attacker.ready() if weapon.melee)]
    part_at(target, details.get("at", ""))
    if "also" in details:
        if len(weapons) < 2:
            raise Refused("also= needs two weapons, one for each target: with=a,b")
        check_pair(table, attacker, weapons)
        blows = [replace(declare(table, state.options, attacker, [one], details), both_hands=True) for one in weapons]
        blows[0].cost, blows[1].rolled = max(one.cost for one in blows), 0
    else:
        blows = [declare(table, state.options, attacker, weapons, details)]
    for blow in blows:
        for weapon in blow.weapons:
            take_in_hand(table, attacker, weapon)
    return blows
