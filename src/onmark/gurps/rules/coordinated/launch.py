"""Launching a friend: a Wound attack made for its knockback."""

from msgspec.structs import replace

from onmark.core.table import Table
from onmark.core.text import counted, figure
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.attack.apply import Outcome
from onmark.gurps.rules.character import condition, scores
from onmark.gurps.rules.coordinated.pooled_wound import Pool, PooledWound
from onmark.gurps.rules.coordinated.team import RULE, Team, team_penalty
from onmark.gurps.rules.on_map import thrown

_INCHES_A_FOOT, _INCHES_A_YARD = 12, 36


class Launch(PooledWound, kw_only=True):
    leap: float = 0.0  # the yards that the friend's own jump adds

    def before_defences(self, table: Table) -> None:
        team = self.team
        if team.jump and table.check(team.target, "jump", jump_needed(table, team), succeeds):
            self.leap = jump_yards(team.target, team.vertical)

    def outcome_of(self, pool: Pool) -> Outcome:
        outcome = super().outcome_of(pool)
        outcome.willing = True
        return outcome

    def after_wounds(self, table: Table, outcome: Outcome) -> None:
        _fly(table, self.team, outcome.yards, self.leap)

    def move_figure(self, state: State, table: Table, attacks: list[Attack], yards: int) -> None:
        if not self.team.vertical:
            launchers = thrown.hexes_of(state, [one.attacker for one in attacks if one.hits])
            thrown.launch(state, table, attacks[0], int(table.result["distance"]), launchers, self.team.aim)


def take_as_willing(table: Table, team: Team) -> None:
    if any(attack.declared.defend not in ("", "none") for attack in team.declared):
        table.warn("{who} is willing, and does not defend.", who=team.target)
    if all(attack.attacker.side != team.target.side for attack in team.declared):
        table.warn("{who} is on another side, and is taken to be willing.", who=team.target)
    for attack in team.attacks:
        attack.declared = replace(attack.declared, defend="none")


def jump_needed(table: Table, team: Team) -> int:
    friend = team.target
    return scores.needed(table, friend, scores.skill(friend, "jumping"), [team_penalty(friend, team.size)])


def jump_yards(fighter: Fighter, vertical: bool) -> float:
    """The standing jump (B352), not halved for haste. Half his Jumping may take the place of his Basic Move."""
    move = scores.now(fighter).move
    if scores.knows(fighter, "jumping"):
        move = max(move, scores.skill(fighter, "jumping").level // 2)
    inches = 6 * move - 10 if vertical else (2 * move - 3) * _INCHES_A_FOOT
    inches = max(0, inches) * 2 ** scores.now(fighter).super_jump
    return float(inches * condition.load_fifths(fighter) / (5 * _INCHES_A_YARD))


def distance(yards: int, vertical: bool, leap: float) -> float:
    """With no knockback there is no launch, and no jump."""
    if not yards:
        return 0
    found = (yards / 2 if vertical else yards) + leap
    return int(found) if found == int(found) else found


def _fly(table: Table, team: Team, yards: int, leap: float) -> None:
    flown = distance(yards, team.vertical, leap)
    table.ruling("a friend who is launched does not defend, is hurt as usual, and makes no roll to stay standing")
    if yards:
        working = f"{yards} of knockback, halved" if team.vertical else f"{yards} of knockback"
        if leap:
            working += f", and a standing jump of {figure(leap)}"
        table.explain(RULE, "Distance: {working}, is {flown:yard}.", working=working, flown=flown)
    if team.distance is not None:
        table.confide("The referee makes the distance {now} (by the rules, {was}).", now=team.distance, was=flown)
        flown = team.distance
    table.result["distance"] = flown
    if flown:
        wording = "{who} flies {yards} straight up." if team.vertical else "{who} flies {yards}."
        table.tell(wording, who=team.target, yards=counted(flown, "yard"))
    else:
        table.tell("{who} does not leave the ground.", who=team.target)
