"""The default tactic: the foe who is most dangerous for what it takes to drop him, and the best use of the attack."""

from msgspec import msgpack

from onmark.palladium.advice import estimates
from onmark.palladium.advice.players import footwork, spellcraft, strikes
from onmark.palladium.advice.players.outlooks import HARMLESS, Outlooks, Threat
from onmark.palladium.advice.players.strikes import Choice, Strike
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import State
from onmark.palladium.rules import scores

_MOST_WEIGHED, _MOST_TRIED, _MOST_KINDS = 4, 12, 2  # foes
_LEAST_DANGER = 0.002
_THE_GREATEST_THREAT = "{foe} is the greatest threat, for what it takes to drop him"
_TOO_STRONG = 10  # more P.S. than his own. No rule says so, but nobody trips a giant or a machine


class Veteran:
    def __init__(self, state: State, outlooks: Outlooks) -> None:
        self._dangers: dict[str, float] = {}
        self._outlooks = outlooks
        self._at_first = msgpack.decode(msgpack.encode(list(state.fighters.values())), type=list[Fighter])

    def danger(self, fighter: Fighter) -> float:
        """The shares of a foe that he took in a round, as things stood at first."""
        if (found := self._dangers.get(fighter.name)) is None:
            he = next(one for one in self._at_first if one.name == fighter.name)
            others = [one for one in self._at_first if one.side != he.side and not one.has_no_turns]
            kinds = list({one.group or one.name: one for one in others}.values())[:_MOST_KINDS]
            harm = [self._most_harm(he, foe) for foe in kinds]
            found = sum(harm) / (len(harm) or 1) * scores.attacks_per_melee(he) + _LEAST_DANGER
            self._dangers[fighter.name] = found
        return found

    def _most_harm(self, he: Fighter, foe: Fighter) -> float:
        outlook = self._outlooks.of(he, foe)
        matchup = outlook.matchup
        blows = [outlook.against_free_defences(blow) for blow in (*matchup.plain, *matchup.away)]
        return max([0.0, *blows, *(spellcraft.harm(matchup.state, he, spell, foe) / 2 for spell in he.spells)])

    def choose(self, state: State, me: Fighter, foes: list[Fighter]) -> Choice:
        if len(foes) == 1 and not me.spells:
            best, share = self._against(state, me, foes[0])
            best = best if share > HARMLESS else None
        else:
            best = self._best_of_all(state, me, foes)
        if isinstance(best, footwork.Approach):
            move, others = footwork.close_with(state, me, best.foe, best.in_melee), foes[:_MOST_WEIGHED]
            others = [foe for foe in others if foe is not best.foe]
            return self.choose(state, me, others) if move.verb == "next" and others else move
        if state.map and isinstance(best, Strike):
            return footwork.from_cover(state, best)
        return best or self._hinder(state, me, foes)

    def _best_of_all(self, state: State, me: Fighter, foes: list[Fighter]) -> Choice | footwork.Approach | None:
        if len(foes) > _MOST_WEIGHED:
            foes = sorted(foes, key=lambda foe: (footwork.moves_to(state, me, foe), estimates.life(state.options, foe)))
        best, most, weighed = None, HARMLESS * _LEAST_DANGER, []
        for foe in foes[:_MOST_TRIED]:
            choice, share = self._against(state, me, foe)
            if share > HARMLESS or me.spells:
                weighed.append(foe)
                if (gain := share * self.danger(foe)) > most:
                    best, most = choice, gain
                if len(weighed) == _MOST_WEIGHED:
                    break
        return (spellcraft.best(state, me, weighed, self.danger, most) if me.spells else None) or best

    def _against(self, state: State, me: Fighter, foe: Fighter) -> tuple[Choice | footwork.Approach | None, float]:
        """The best thing to do about one foe, and its worth for each attack."""
        outlook = self._outlooks.of(me, foe)
        most, blow = outlook.best(me.attacks)
        best = Strike(me, foe, outlook, blow, _THE_GREATEST_THREAT) if blow else None
        if state.map and blow and (sight := footwork.sight_of(state, me, foe)):
            here = self._outlooks.of(me, foe, sight)
            now, from_here = here.best(me.attacks, footwork.safe(state, me, foe, here.matchup.all))
            if blow.attack.weapons[0].blast:  # it will be no safer from nearer
                most, safer = outlook.best(me.attacks, footwork.safe(state, me, foe, outlook.matchup.all))
                blow = safer or blow
            later = most * footwork.after(footwork.moves_to(state, me, foe))
            if not from_here or (now < later and not sight.in_reach and footwork.can_close(state, me, foe)):
                return footwork.Approach(foe, blow.attack.melee or from_here is not None), later
            best, most = Strike(me, foe, here, from_here, _THE_GREATEST_THREAT), now
        if away := outlook.matchup.away:
            later, blow = outlook.best(scores.attacks_per_melee(me), away)
            if blow and (later := later * footwork.after(1)) > most:
                return strikes.ready(me, blow), later
        return best, most

    def threat(self, strike: Strike) -> Threat:
        threat = strike.outlook.threat(strike.blow)
        if not threat.odds:
            threat.odds = self.danger(strike.me) / self.danger(strike.foe)
        return threat

    def _hinder(self, state: State, me: Fighter, foes: list[Fighter]) -> Choice:
        """He can hurt none of them, but may cost one an attack."""
        for foe in sorted(foes[:_MOST_WEIGHED], key=self.danger, reverse=True):
            if not foe.inside and scores.value(foe, "ps") <= scores.value(me, "ps") + _TOO_STRONG:
                outlook = self._outlooks.of(me, foe, footwork.sight_of(state, me, foe))
                for blow in outlook.matchup.knockdown:
                    if blow.attack.cost <= me.attacks:
                        return Strike(me, foe, outlook, blow, "he cannot hurt {foe}, but can trip him")
        return strikes.let_pass("nothing that he has can hurt a foe now")
