"""Launching a friend: a Wound attack made for its knockback."""

from onmark.core.table import Table
from onmark.core.text import counted, figure
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.coordinated.team import RULE, Team, team_penalty


def jump_needed(table: Table, team: Team) -> int:
    friend = team.target
    skill = table.score("DX", friend.dx) if friend.jumping is None else table.score("Jumping", friend.jumping)
    return skill + scores.hindrance(table, friend) + table.mod(*team_penalty(friend, team.size))


def jumps(table: Table, team: Team) -> bool:
    return table.check(team.target, "jump", jump_needed(table, team), succeeds)


def jump_yards(fighter: Fighter, vertical: bool) -> float:
    """The standing jump (B352), not halved for haste."""
    move = max(fighter.move, (fighter.jumping or 0) // 2)
    inches = 6 * move - 10 if vertical else 12 * (2 * move - 3)
    return float(max(0, inches) * 2**fighter.super_jump * (5 - fighter.encumbrance) / (5 * 36))


def distance(yards: int, vertical: bool, leap: float) -> float:
    """With no knockback there is no launch, and no jump."""
    found = (yards / 2 if vertical else yards) + leap if yards else 0
    return int(found) if found == int(found) else found


def fly(table: Table, team: Team, yards: int, leap: float) -> None:
    flown = distance(yards, team.vertical, leap)
    table.ruling("a friend who is launched does not defend, is hurt as usual, and makes no roll to stay standing")
    if yards:
        working = (
            f"{yards} of knockback"
            + ", halved" * team.vertical
            + f", and a standing jump of {figure(leap)}" * bool(leap)
        )
        table.explain(RULE, "Distance: {working}, is {flown:yard}.", working=working, flown=flown)
    if team.distance is not None:
        table.confide("The referee makes the distance {now} (by the rules, {was}).", now=team.distance, was=flown)
        flown = team.distance
    table.result["distance"] = flown
    wording = (
        "{who} flies {yards}" + " straight up" * team.vertical + "." if flown else "{who} does not leave the ground."
    )
    table.tell(wording, who=team.target, yards=counted(flown, "yard"))
