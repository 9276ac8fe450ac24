"""What a veteran's attacks are worth, in shares of a fighter: one over the hits that would drop him."""

from collections.abc import Hashable
from typing import NamedTuple

from msgspec import Struct

from onmark.core.caching import Memo, cached_property
from onmark.palladium.advice.players.blows import Blow
from onmark.palladium.advice.players.health import Health
from onmark.palladium.advice.players.matchups import Matchup, Matchups
from onmark.palladium.model.attack import Response
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.sight import Sight

HARMLESS = 1e-4
_STRIKES_BACK = 0.5  # how often a foe to whom that pays has the attack and the nerve for it
_MOST_REMEMBERED = 5_000


class Reply(NamedTuple):
    response: Response
    deals: float
    parries: bool  # he keeps his parry against the first blow
    opens: float  # what the loss of his automatic parry will cost him


class Threat(Struct):
    """A blow, as its target sees it."""

    share: float  # of himself, for a plain hit
    attack: float  # what one of his own attacks is worth, if he keeps it for his turn
    replies: list[Reply]
    odds: float = 0.0  # what a share of the attacker is worth, where one of his own is worth 1
    answers: dict[Hashable, list[Response]] = {}  # as they have been ranked


class Outlook:
    """A matchup, with so much left of each."""

    def __init__(self, matchup: Matchup, mine: Health, theirs: Health) -> None:
        self.matchup, self._mine, self._theirs = matchup, mine, theirs
        self._threats: dict[Blow, Threat] = {}

    @cached_property
    def back(self) -> "Outlook":
        return Outlook(self.matchup.back, self._theirs, self._mine)

    def harm(self, blow: Blow) -> float:
        """With no defence."""
        return blow.weight * blow.share(self._theirs) + blow.knocks_out

    def against_free_defences(self, blow: Blow) -> float:
        """For each attack that it takes."""
        return self.harm(blow) * (blow.free.leaves if blow.free else 1.0) / blow.attack.cost

    @cached_property
    def an_attack(self) -> float:
        return max([0.0, *map(self.against_free_defences, self.matchup.all)])

    @cached_property
    def parrying(self) -> float:
        """What the foe's automatic parry saves him from each of these attacks."""
        blow = max(self.matchup.all, key=self.against_free_defences, default=None)
        return self.harm(blow) * (1 - blow.free.leaves) if blow and blow.free and blow.free.name == "parry" else 0.0

    def best(self, attacks: int, among: list[Blow] | None = None) -> tuple[float, Blow | None]:
        """Of those that he has the attacks for, with its worth for each."""
        for found in self._ranked if among is None else self._rank(among):
            if found[1].attack.cost <= attacks:
                return found
        return 0.0, None

    @cached_property
    def _ranked(self) -> list[tuple[float, Blow]]:
        return self._rank(self.matchup.all)

    def _rank(self, blows: list[Blow]) -> list[tuple[float, Blow]]:
        return sorted([(self._worth(blow), blow) for blow in blows], key=lambda one: -one[0])

    def _worth(self, blow: Blow) -> float:
        """Against the answer that suits the foe best. A dodge or a reply costs him an attack, which counts."""
        harm, threat = self.harm(blow), self.threat(blow)
        theirs, replies = threat.attack, threat.replies
        left = blow.free.leaves if blow.free else 1.0
        worth = min(harm * left, harm * blow.paid.leaves + blow.hits * theirs) if blow.paid else harm * left
        traded = [harm * (left if one.parries else 1) + blow.hits * (theirs - one.deals + one.opens) for one in replies]
        worth += _STRIKES_BACK * (min([worth, *traded]) - worth)
        if blow.attack.both_hands:
            worth -= self.back.parrying
        return max(worth, harm * left / 10) / blow.attack.cost

    def threat(self, blow: Blow) -> Threat:
        if (found := self._threats.get(blow)) is None:
            back = self.back
            replies = [self._reply(blow, one) for one in back.matchup.replies] if blow.free or blow.paid else []
            found = self._threats[blow] = Threat(blow.share(self._theirs), back.an_attack, replies)
        return found

    def _reply(self, blow: Blow, reply: Blow) -> Reply:
        response, parries, parried = self.matchup.in_reply(blow, reply)
        deals = self.back.harm(reply) * (reply.free.leaves if parried and reply.free else 1.0)
        return Reply(response, deals, parries, self.parrying if reply.attack.both_hands else 0.0)


class Outlooks:
    def __init__(self, matchups: Matchups) -> None:
        self._matchups = matchups
        self._known = Memo[Hashable, Outlook](_MOST_REMEMBERED)

    def of(self, me: Fighter, foe: Fighter, sight: Sight | None = None) -> Outlook:
        mine, theirs = self._matchups.look_at(me), self._matchups.look_at(foe)
        if (found := self._known.get((mine, theirs, sight))) is None:
            found = Outlook(self._matchups.of(me, foe, sight), mine.health, theirs.health)
            self._known.keep((mine, theirs, sight), found)
        return found
