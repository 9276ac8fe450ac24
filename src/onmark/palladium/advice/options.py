"""Lines that have been weighed, and how a plan is written from one."""

from msgspec import Struct

from onmark.core.errors import AgainstRules, Refused
from onmark.core.text import counted, listed
from onmark.game.odds import Odds, Plan
from onmark.language.tokens import quote
from onmark.language.writing import written
from onmark.palladium.advice.candidates import Candidate, Keys
from onmark.palladium.commands.attacks import orders_of
from onmark.palladium.commands.verbs import VERBS
from onmark.palladium.model.attack import Exchange
from onmark.palladium.model.state import State
from onmark.palladium.odds.entry import attack_odds, declared_alone

_SHOWN = ("hit", "drop", "reply_lands", "hit_friend", "hit_bystander")


class Option(Struct):
    """A line, with its odds."""

    label: str
    keys: Keys
    odds: Odds
    verb: str = "attack"
    turns: int = 1  # the attacks that it takes of each
    price: str = ""
    stand: str = ""
    before: list[str] = []  # lines that come first
    supposing: Keys = {}  # keys that stand for those lines, in its odds
    forced: bool = False  # and so may `!`

    @property
    def command(self) -> str:
        return written(VERBS[self.verb], self.keys | self.supposing) + " !" * self.forced

    def after_moving(self, who: str, hex: str) -> None:
        """The move takes an action of its own."""
        self.before.insert(0, written(VERBS["move"], {"who": who, "to": hex}))
        self.turns, self.stand = self.turns + 1, hex

    def plan(self, score: float) -> Plan:
        keys = dict(self.keys)
        natural = keys.pop("rolled", None)
        played = written(VERBS[self.verb], keys)
        played += f" {quote(keys['attackers'][0] + '.hit')}={natural}" if natural else ""
        chances = {name: chance for name, chance in self.odds.chances.items() if name in _SHOWN}
        if "collateral" in self.odds.distributions:
            chances["collateral"] = self.odds.mean("collateral")
        return Plan(
            label=self.label[:1].upper() + self.label[1:],
            command=self.command,
            lines=[*self.before, played],
            mean=self.odds.mean("damage"),
            score=score,
            chances=chances,
            exact=not self.odds.samples,
            price=self.price,
            turns=self.turns,
            stand=self.stand,
        )


class Scales:
    """Weighs the lines that the rules allow, and keeps the best reason for refusing one."""

    def __init__(self, state: State, forced: bool) -> None:
        self.state, self.forced = state, forced
        self.refusals: list[Refused] = []
        self._odds: dict[str, Odds] = {}  # by the line, since a defence may be weighed for both parties

    def allows(self, keys: Keys) -> bool:
        try:
            declared_alone(self.state, orders_of(self.state, keys), self.forced)
        except Refused as refusal:
            self.refusals.append(refusal)
            return False
        return True

    def declared(self, keys: Keys, forced: bool = False) -> list[Exchange]:
        """Of a line that has been weighed."""
        return declared_alone(self.state, orders_of(self.state, keys), self.forced or forced)[1]

    def weigh(self, candidates: list[Candidate], forced: bool = False) -> list[Option]:
        options = []
        for label, keys in candidates:
            try:
                options.append(self._option(label, keys, self.forced or forced))
            except Refused as refusal:
                self.refusals.append(refusal)
        return options

    def _option(self, label: str, keys: Keys, forced: bool) -> Option:
        after, exchanges = declared_alone(self.state, orders_of(self.state, keys), forced)
        line = written(VERBS["attack"], keys) + " !" * forced
        odds = self._odds[line] = self._odds.get(line) or attack_odds(self.state, keys, forced, briefly=True)
        was, now = (one.figure(exchanges[0].attacker) for one in (self.state, after))
        stand = now.hex if was and now and was.hex != now.hex and len(exchanges) == 1 else ""
        turns = max(one.attack.cost for one in exchanges)
        return Option(label, keys, odds, turns=turns, price=_price(exchanges), stand=stand)

    def refusal(self, otherwise: str) -> Refused:
        ruled_out = [one for one in self.refusals if isinstance(one, AgainstRules)]
        return next(iter(ruled_out or self.refusals), Refused(otherwise))


def _price(exchanges: list[Exchange]) -> str:
    parts = []
    for attack in (one.attack for one in exchanges):
        weapon = attack.weapons[0]
        if len(attack.weapons) > 1:
            parts.append("no automatic parry")
        if weapon.payload or attack.shots > 1:
            parts.append(counted(attack.shots, "missile" if attack.missile else "shot"))
        parts += [f"{one.spends.points} {one.spends.pool}" for one in attack.weapons if one.spends]
        if caught := list(dict.fromkeys(one.name for one in attack.bystanders)):
            parts.append(f"the blast takes in {listed(caught[:4] + ['others'] * (len(caught) > 4))}")
    return ", ".join(dict.fromkeys(parts))
