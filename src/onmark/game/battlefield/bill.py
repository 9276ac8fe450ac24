"""The bill: what harm to objects and to bystanders puts on it, and its two verbs."""

from collections.abc import Sequence
from typing import Literal, Protocol

from onmark.battlefield.objects import Object
from onmark.core.state import Fighter
from onmark.core.table import Table
from onmark.core.text import listed
from onmark.game.status import aligned
from onmark.game.views import Cost, dollars
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word

Harm = Literal["", "hurts", "badly wounds", "lays low", "kills"]

_PRICES: dict[Harm, int] = {"": 0, "hurts": 1_000, "badly wounds": 10_000, "lays low": 100_000, "kills": 1_000_000}
_DOLLARS = kinds.from_text("DOLLARS", lambda text: kinds.read_whole(text.replace("$", "", 1), -(10**12), 10**12))

COMMANDS = Commands("Collateral")


class Billed(Protocol):
    """A game's state, which keeps the bill."""

    round: int
    bill: list[Cost]

    def named(self, names: list[str]) -> Sequence[Fighter]: ...


def charge(state: Billed, table: Table, amount: int, what: str, by: Fighter | None = None, attack: str = "") -> None:
    if not amount:
        return
    state.bill.append(Cost(amount, what, by.name if by else "", attack, state.round, by is not None and by.hidden))
    table.tally("collateral", amount)
    table.confide("On the bill: {what}, {cost}.", what=what, cost=dollars(amount), by=[by] if by else [])


def harm_object(
    state: Billed, table: Table, thing: Object, hex: str, points: int, by: Fighter | None = None, attack: str = ""
) -> int:
    """Take points from one hex of it, tell of that, and charge for it. Gives how many it loses."""
    was = list(thing.hp)
    amount = thing.harm(points, hex)
    if not (lost := sum(was) - sum(thing.hp)):
        return 0
    breaks = thing.hp.count(0) > was.count(0)
    wording = "{thing} is broken." if breaks else "{thing} is damaged[, by {lost}]."
    table.tell(wording, thing=thing.name, lost=lost, by=by or [])
    charge(state, table, amount, f"{'breaks' if breaks else 'damages'} {thing.name}", by, attack)
    return lost


def for_bystander(
    state: Billed, table: Table, victim: Fighter, harm: Harm, billed: int, by: Fighter | None = None, attack: str = ""
) -> int:
    """Only the worst counts, so a worse harm adds the difference. Gives what the bill now has for him."""
    if _PRICES[harm] <= billed:
        return billed
    charge(
        state, table, _PRICES[harm] - billed, f"{harm} {'a bystander' if victim.hidden else victim.name}", by, attack
    )
    return _PRICES[harm]


def note_caught(table: Table, attacker: Fighter, victim: Fighter) -> None:
    """The line's results say if it caught a friend or a bystander."""
    if attacker.would_spare(victim):
        table.result["hit_bystander" if victim.bystander else "hit_friend"] = True


@COMMANDS.add("bill", "List the collateral damage so far.", role="look")
def bill(state: Billed, table: Table, line: Line) -> None:
    total = table.result["total"] = sum(cost.dollars for cost in state.bill)
    table.result["items"] = [
        {"who": cost.who, "attack": cost.attack, "dollars": cost.dollars, "what": cost.what, "round": cost.round}
        for cost in state.bill
    ]
    width = len(dollars(max([total, *(cost.dollars for cost in state.bill)], key=abs))) + 1
    rows = [
        [
            dollars(cost.dollars).rjust(width),
            f"round {cost.round}" if cost.round else "",
            cost.who,
            cost.attack,
            cost.what,
        ]
        for cost in state.bill
    ]
    lines = aligned([*rows, [dollars(total).rjust(width), "", "", "", "in all"]]) if rows else ["Nothing is owed."]
    table.confide("{bill}", bill="\n".join(lines))


@COMMANDS.add(
    "bill add",
    "Enter a cost, or take one off with a negative amount.",
    Word("dollars", _DOLLARS),
    Word("what", kinds.TEXT, many=True, optional=True),
    Key("by", kinds.FIGHTER, "who is to blame"),
    role="setup",
    example='bill add 5000 "the loading door" by=Ash',
)
def bill_add(state: Billed, table: Table, line: Line) -> None:
    what, by = " ".join(line.get("what", ["damage"])), state.named([line["by"]] if "by" in line else [])
    if not line["dollars"]:
        table.warn("That is $0, so the bill comes to no more than before.")
    secret = any(one.hidden for one in by)
    state.bill.append(Cost(line["dollars"], what, listed([one.name for one in by]), "", state.round, secret))
    table.result["collateral"] = line["dollars"]
    table.tell("On the bill: {what}, {cost}.", what=what, cost=dollars(line["dollars"]), who=by)
