"""`balance`: how many of these make it a 75% fight?"""

from onmark.core.errors import Refused
from onmark.core.names import of_his_kind, pick
from onmark.core.state import AnyState
from onmark.core.text import fold, listed
from onmark.fight.commands.scenarios import PERCENTAGE, fights_allowed, player, scenarios_of, tactics_key
from onmark.fight.commands.variants import Variant, resize
from onmark.fight.play.context import Context
from onmark.fight.play.outcome import Reply
from onmark.fight.play.resolve import not_needed
from onmark.game.game import AnyGame
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word
from onmark.sim import limits

_USUAL_CHANCE = 0.75
_USUAL_FIGHTS = 200
_USUAL_MOST = 50


def balance_commands(game: AnyGame) -> Commands:
    commands = Commands("Looking ahead", "fight look")
    commands.add(
        "balance",
        "Find how many of a foe give the other side a certain chance of winning, by simulation. It changes nothing.",
        Word("foe", kinds.GROUP),
        Word("chance", PERCENTAGE, optional=True),
        Key("side", kinds.SIDE, "whose chance it is (the players', or the only other side)"),
        Key("fights", kinds.whole(1, limits.MOST_FIGHTS), f"to play of each size ({_USUAL_FIGHTS})"),
        Key("most", kinds.whole(1, limits.MOST_FIGHTERS), f"the largest number to try ({_USUAL_MOST})"),
        tactics_key(game),
        Key("jobs", kinds.whole(1, limits.MOST_JOBS), "processes to use (one for each core, if that is quicker)"),
        example="balance Thug 75%",
    )(balance)
    return commands


def balance(context: Context, line: Line) -> Reply:
    from onmark.sim.balance import Balance, search
    from onmark.sim.report import Figures, Simulation

    state, members = context.state, context.state.named(line["foe"])
    kinds_of_foe = list({fold(one.group or one.name): one.group or one.name for one in members}.values())
    if len(kinds_of_foe) > 1:
        raise Refused(f"name one kind of foe, whose number is to change: {listed(kinds_of_foe[:8], 'or')}")
    foe, fights, wanted = kinds_of_foe[0], line.get("fights", _USUAL_FIGHTS), line.get("chance", _USUAL_CHANCE)
    members = of_his_kind(members[0], state.fighters.values())
    side = _whose_chance(state, line, members[0].side)
    figures: dict[int, Figures] = {}

    def chance_against(size: int) -> float:
        variant = Variant(f"{foe} x{size}", context.now.moment, line.get("tactics", []))
        resize(context, variant, members, size)
        scenarios = scenarios_of(context, line, [variant])
        [tally] = player(context, line, scenarios)(fights_allowed(context, line, [variant], fights), 0)
        figures[size] = Figures.of(variant.label, scenarios[0], variant.moment.state, tally)
        return figures[size].wins[side]

    chances = search(chance_against, wanted, first=len(members), most=line.get("most", _USUAL_MOST))
    found = Balance(foe=foe, side=side, wanted=wanted, fights=fights, chances=chances)
    found.cautions = Simulation([figures[found.count]], {}, "").cautions()
    return Reply(context.now, found.text(), found.result(), warnings=not_needed(line.dice), view=found)


def _whose_chance(state: AnyState, line: Line, foes: str) -> str:
    others: list[str] = list(
        dict.fromkeys(one.side for one in state.fighters.values() if one.side != foes and not one.bystander)
    )
    if not others:
        raise Refused("a fight needs two sides; give fighters theirs, as in: set NAME side=heroes")
    if "side" in line:
        return pick(line["side"], others, "other side")
    players = [side for side in others if fold(side) == fold(state.options.players)]
    if len(players or others) > 1:
        raise Refused(f"say whose chance it is, with side={listed(others, 'or')}")
    return (players or others)[0]
