"""The phone's form for an action. It is drawn from the fight as the seat knows it, and only writes a line."""

from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.dice.notation import Dice
from onmark.fight.seats import sending
from onmark.fight.seats.known import Known
from onmark.fight.seats.rehearsal import ATTACK_ROLL, Due, now_or_in_his_turn
from onmark.fight.seats.speaker import END_TURN, TEAM_VERB, actor_word
from onmark.fight.seats.team import Team
from onmark.game.actions import Action, Option
from onmark.language import kinds
from onmark.language.command import Command
from onmark.language.tokens import quote
from onmark.language.writing import written
from onmark.web.forms.form import Form
from onmark.web.players import aiming
from onmark.web.players.aiming import Target
from onmark.web.players.seat import Seat

_D20 = Dice(1, 20)
_END_TURN = Action(heading="maneuver", label="End my turn", verb=END_TURN, values={})


@dataclass
class Draft:
    """An action that is being filled in."""

    action: Action
    command: Command
    form: Form
    joining: int = 0  # the proposal whose invitation it answers
    placed: bool = False  # he is on a map
    instead: list[Action] = field(default_factory=list)  # those that he could change to, and keep his target
    targets: list[Target] = field(default_factory=list)
    weapons: list[Action] = field(default_factory=list)  # in a team, the attacks that he may bring
    friends: list[str] = field(default_factory=list)  # those whom he may invite
    line: str = ""  # empty while the target is missing
    refusal: str = ""
    earlier: list[str] = field(default_factory=list)  # what he has waiting, in words
    follows: bool = False  # it comes after those, and does not take their place
    modifiers: list[tuple[str, int]] = field(default_factory=list)
    rolls_high: bool = False  # the modifiers add up to the least that he must roll
    later: bool = False  # it has to wait for his turn
    supposed: bool = False  # the modifiers count a teammate who has yet to join
    roll: Due | None = None  # which he may give with the line

    def chosen(self, name: str) -> str:
        return _first(self.form, name)

    def is_put_right_by(self, options: list[Option]) -> bool:
        """Whether the refusal points to one of these, as one for reach does to a step."""
        return any(f"{one.key}=" in self.refusal for one in options)

    def takes_a_hex(self, option: Option) -> bool:
        return self.command.key_named[option.key].kind.offers == "hex"


def _first(form: Form, name: str) -> str:
    return next(iter(form.get(name, [])), "").strip()


def id_of(action: Action) -> str:
    return f"{action.heading}:{action.label}"


def actions_of(known: Known, seat: str) -> list[Action]:
    """Only what a player may send."""
    found = []
    for action in now_or_in_his_turn(known, seat):
        command = known.language.commands[action.verb]
        if command.players is not None and set(command.players) >= action.values.keys() & command.key_named.keys():
            found.append(replace(action, options=[one for one in action.options if one.key in command.players]))
    return found + [_END_TURN] * bool(known.state.round)


def draft_of(seat: Seat, form: Form) -> Draft:
    """With its line, and what the rules make of that. A tap on the map gives only a target, or a hex."""
    known = seat.known
    actions = actions_of(known, seat.name)
    with seat.desk.proposals.lock:
        if _first(form, "action") or _first(form, "join"):
            return _tried(seat, _begun(seat, actions, dict(form)))
        if hex := _first(form, "hex"):
            target, likely = hex, aiming.moves_among(known, seat.name, actions)
        else:
            target, likely = _first(form, "target"), _attacks(actions)
        if not (target and likely):
            raise Refused("you cannot move just now" if hex else "choose what to do first")
        drafts = []
        for action in likely:
            drafts.append(_tried(seat, _begun(seat, actions, {"action": [id_of(action)], "target": [target]})))
            if not drafts[-1].refusal:
                return drafts[-1]
        return drafts[-1 if hex else 0]


def _tried(seat: Seat, draft: Draft) -> Draft:
    known, proposals = seat.known, seat.desk.proposals
    if draft.action.aim and not draft.chosen("target"):
        return draft
    draft.line = _line(draft, seat.name)
    try:
        _, rehearsed, team, draft.follows = sending.draft(proposals, known, seat.name, draft.line)
    except Refused as refusal:
        draft.refusal = str(refusal)
        return draft
    draft.earlier = [] if team else [one.words for one in proposals.own(seat.name)]
    draft.modifiers, draft.supposed = rehearsed.modifiers(seat.name), team is not None and len(team.members) < 2
    if draft.placed and (draft.chosen("target") or draft.action.values.get("target")) in known.unseen:
        draft.modifiers = []  # his range is not known
    rolls = [one for one in rehearsed.rolls if one.who == seat.name and one.what == ATTACK_ROLL]
    draft.rolls_high, draft.later = any(one.dice == _D20 for one in rolls), not rehearsed.at_once
    if len(rolls) == 1 and not team and not known.state.fighters[seat.name].real_dice:  # with real dice he is asked
        draft.roll = rolls[0]
    return draft


def _begun(seat: Seat, actions: list[Action], form: Form) -> Draft:
    known, proposals, wanted = seat.known, seat.desk.proposals, _first(form, "action")
    joining = next((int(one) for one in form.get("join", []) if one.isdecimal() and len(one) < 10), 0)
    team = proposals.numbered(joining, seat.name).team if joining else None
    if joining and team is None:
        raise Refused("that is no coordinated attack, so it cannot be joined")
    action = _to_join(team, seat.name) if team else next((one for one in actions if id_of(one) == wanted), None)
    if action is None:
        raise Refused("choose what to do first")
    draft = Draft(action, known.language.commands[action.verb], form, joining, aiming.is_placed(known, seat.name))
    if action.verb == TEAM_VERB:
        _bring_a_weapon(draft, actions)
        others = [name for name in known.standing if name in known.own and name != seat.name]
        draft.friends = [] if team else [name for name in others if not known.state.fighters[name].bystander]
        if not draft.chosen("invites"):  # at first, all are invited
            form["friends"] = draft.friends
    elif draft.placed:
        draft.instead = [one for one in actions if action.aim and _is_alike(one, action)]
        chosen = [one.key for one in action.options if draft.chosen(f"k.{one.key}")]
        draft.action = replace(action, options=aiming.with_map_options(action, draft.command, chosen))
    draft.targets = aiming.targets_of(known, seat.name, action)
    likely = [one.name for one in draft.targets if one.likely]
    if not draft.chosen("target"):
        again = [name for name in likely if name == proposals.last_foe.get(seat.name) and action.aim == "foe"]
        form["target"] = likely if len(likely) == 1 else again
    return draft


def _is_alike(one: Action, other: Action) -> bool:
    return one is other or ((one.heading, one.aim) == (other.heading, other.aim) and not one.why_not)


def _attacks(actions: list[Action]) -> list[Action]:
    """With a weapon, against a foe."""
    attacks = [one for one in actions if one.verb == "attack" and one.aim == "foe"]
    return [one for one in attacks if "with" in one.values and not one.why_not]


def _to_join(team: Team, seat: str) -> Action:
    values = {**team.shared, actor_word(team.command): [seat]}
    return Action(heading="teamwork", label=f"Join {team.leader}", verb=team.command.verb, values=values)


def _bring_a_weapon(draft: Draft, actions: list[Action]) -> None:
    """He may bring any of his attacks, with those of its options that each attacker has for himself."""
    keys = draft.command.key_named
    own = {name for name in draft.command.players or () if keys[name].kind.many}
    draft.weapons = [one for one in _attacks(actions) if own >= one.values.keys() & {*keys, "rapid"}]
    attack = next(
        (one for one in draft.weapons if id_of(one) == draft.chosen("weapon")), next(iter(draft.weapons), None)
    )
    if attack:
        draft.form["weapon"] = [id_of(attack)]
        values = {**draft.action.values, **{key: value for key, value in attack.values.items() if key in own}}
        draft.action = replace(draft.action, values=values, options=[one for one in attack.options if one.key in own])


def _line(draft: Draft, seat: str) -> str:
    action, command = draft.action, draft.command
    values: dict[str, Any] = dict(action.values)
    if action.aim:
        values[action.target] = draft.form["target"] if action.several else draft.chosen("target")
    if draft.friends:
        values[actor_word(command)] = [seat, *draft.form.get("friends", [])]
    for option in action.options:
        if value := draft.chosen(f"k.{option.key}"):
            is_flag = command.key_named[option.key].kind is kinds.SWITCH
            values[option.key] = value == "on" if is_flag else value
    total = draft.chosen("total")
    return written(command, values) + (f" {quote(seat)}.{ATTACK_ROLL}={quote(total)}" if total else "")
