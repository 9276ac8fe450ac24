"""The default tactic. He weighs what each attack would gain against its END, and against what it leaves him open to."""

from functools import cache, lru_cache
from operator import itemgetter

from onmark.game.actions import Decision
from onmark.hero.advice import stands, timing
from onmark.hero.advice.estimates import Estimate, rough_stun
from onmark.hero.advice.players import footwork
from onmark.hero.advice.players.choices import Choice, Strike, by, is_a_pass, let_pass
from onmark.hero.advice.players.healing import Healer
from onmark.hero.advice.players.matchups import Kind, Matchups, dcv_of, progress
from onmark.hero.advice.players.options import Offer, Option, Prospect
from onmark.hero.advice.players.repertoire import ENTANGLED, Repertoire
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.rolls import halved
from onmark.hero.model.state import State
from onmark.hero.rules.powers.obstacles import is_blunted
from onmark.hero.rules.turn.phases import FULL
from onmark.hero.rules.turn.speed_chart import segments

MOST_WEIGHED = 3  # foes
PARTS = 3  # into which STUN and END are divided, so that a judgement can be used again
A_STUN = 1.3  # of his phases, since he is also at half DCV
_OVERKILL = 5  # STUN past 0, so that he does not come round at once
_SLOW = 0.9  # a blow that lands later may be spoiled
_SCARCITY = (1.0, 0.5, 0.15)  # of END, by the part that is left
_LONG_FIGHT = 6  # of his phases
_WORTH_MAKING = 0.25  # of what his best plain attack gains
_UNSPOILED = 0.6  # of Recoveries
_MOST_ATTENTION = 6
_REMEMBERED = 20_000

Ranking = list[tuple[float, Option, float]]  # with what it gains, before what it costs
Danger = tuple[tuple[Kind, ...], int]  # the foes, and the halves of a foe's attention that he may expect


class Veteran:
    def __init__(self, matchups: Matchups) -> None:
        self.matchups, self._kind_of = matchups, matchups.kind_of
        self.repertoire, self._healer = Repertoire(matchups), Healer(matchups)
        self.ranked, self.gains = lru_cache(_REMEMBERED)(self._ranked), lru_cache(_REMEMBERED)(self._gains)
        self._risks, self._risk = lru_cache(_REMEMBERED)(self._find_risks), lru_cache(_REMEMBERED)(self._find_risk)
        self._menace, self._end_worth = cache(self._find_menace), cache(self._find_end_worth)

    def choose(self, state: State, me: Fighter, foes: list[Fighter], friends: list[Fighter], careful: bool) -> Choice:
        """`friends` are all of his side. Unless he is `careful`, the rules may yet refuse what he chooses."""
        attention = _attention(me, foes, friends)
        if len(foes) <= MOST_WEIGHED:
            return self._among(state, me, foes, friends, attention, careful)
        nearest = self.weighed(state, me, foes)
        choice = self._among(state, me, nearest, friends, attention, careful)
        if is_a_pass(choice) and state.figure(me):
            others = self.weighed(state, me, stands.open_to(state, me, foes))
            if others and others != nearest:
                return self._among(state, me, others, friends, attention, careful)
        return choice

    def _among(
        self, state: State, me: Fighter, foes: list[Fighter], friends: list[Fighter], attention: int, careful: bool
    ) -> Choice:
        kind_of = self._kind_of
        mine = kind_of[me.name]
        danger = tuple([kind_of[foe.name] for foe in foes]), attention
        wind = part_of(me.end, mine.end) if state.options.endurance else 0
        placed = state.map is not None and state.figure(me) is not None
        best: Offer | None = None
        offers: list[Prospect] = []
        missed: Offer | None = None
        for foe in foes:
            theirs = kind_of[foe.name]
            bonus, left = theirs.dcv - dcv_of(state, foe), part_of(foe.stun, theirs.stun)
            for value, option, gain in self.ranked(mine, theirs, bonus, left, _plight(foe), wind, danger, placed):
                if best is not None and value <= best[0]:
                    break
                if not option.is_affordable(state, me):
                    if missed is None and option.place is not None and not me.weapons[option.place].usable:
                        missed = value, option, foe
                elif (option.slow and not _has_time(state, me, option, foe)) or _exhausts(state, me, option):
                    continue
                elif placed:
                    offers.append(Prospect(gain, gain - value, option, foe))
                elif not careful or option.is_allowed(state, me, foe):
                    best = value, option, foe
                    break
        if offers:
            best = max(((one.value, one.option, one.foe) for one in offers), key=itemgetter(0))
        if me.halves_left == FULL:
            other = self._instead(state, me, friends, best, missed, danger, wind)
        else:
            other = self._healer.choose(state, me, friends, best[0] if best else -1.0)
        if other:
            return other
        if offers:
            return footwork.choose(state, me, offers, self._shoots)
        if best is None:
            return let_pass("he has no attack to make")
        _, option, foe = best
        return Strike({me.name: option.declared}, foe, option.why, option)

    def weighed(self, state: State, me: Fighter, foes: list[Fighter]) -> list[Fighter]:
        """The nearest. With no map, the weakest and the one who looks most dangerous."""
        if state.map is not None and state.figure(me):
            return sorted(foes, key=lambda foe: (stands.hexes_between(state, me, foe), foe.stun))[:MOST_WEIGHED]
        foes = sorted(foes, key=lambda foe: foe.stun)
        rest = foes[MOST_WEIGHED - 1 :]
        worst = max(rest, key=lambda foe: self._menace(self._kind_of[foe.name]), default=None)
        return [*foes[: MOST_WEIGHED - 1], worst] if worst else foes

    def _find_menace(self, foe: Kind) -> float:
        return foe.spd * max(map(rough_stun, self.matchups.attacks(foe)))

    def _shoots(self, foe: Fighter, me: Fighter) -> bool:
        return self.matchups.best(self._kind_of[foe.name], self._kind_of[me.name])[0].ranged

    def _instead(
        self,
        state: State,
        me: Fighter,
        friends: list[Fighter],
        best: Offer | None,
        missed: Offer | None,
        danger: Danger,
        wind: int,
    ) -> Choice | None:
        """A better use of a whole phase than his `best` attack."""
        mine, to_beat = self._kind_of[me.name], best[0] if best else -1.0
        if missed and missed[0] > to_beat and (readying := _readying(me, missed, to_beat)):
            return readying
        if healing := self._healer.choose(state, me, friends, to_beat):
            return healing
        if best is None:
            why, is_fresh = "he has no attack worth making", me.stun >= mine.stun and me.end >= mine.end
            return let_pass(why) if is_fresh else by(me, "recover", why)
        if 2 * me.stun < mine.stun or wind == 1:
            rec = me.score("rec")
            stun = min(rec, mine.stun - me.stun) / (me.stun + _OVERKILL + rec) * self.matchups.worth(mine)
            end = min(rec, mine.end - me.end) * self._end_worth(mine, wind)
            if _UNSPOILED * (stun + end) - self._risk(mine, danger, halved(mine.dcv)) > max(0.0, to_beat):
                return by(me, "recover", "he needs the END" if end > stun else "he needs the STUN")
        return None

    def _ranked(
        self, me: Kind, foe: Kind, bonus: int, left: int, plight: int, wind: int, danger: Danger, placed: bool = False
    ) -> Ranking:
        """His options by what they gain, less what they cost. None is chosen for its DCV alone.

        A map may bar the best, so one who is `placed` keeps even his weak plain attacks.
        """
        options, gains = self.repertoire.against(me, foe), self.gains(me, foe, bonus, left, plight)
        price, risks = self._end_worth(me, wind), self._risks(me, foe, danger)
        plain = [gain for option, gain in zip(options, gains, strict=True) if option.is_plain]
        least = _WORTH_MAKING * max(plain, default=0)
        values = [
            (gain - price * option.end - risk, option, gain)
            for option, gain, risk in zip(options, gains, risks, strict=True)
            if gain > 0 and (gain >= least or (placed and option.is_plain))
        ]
        return sorted(values, key=itemgetter(0), reverse=True)

    def _gains(self, me: Kind, foe: Kind, bonus: int, left: int, plight: int) -> list[float]:
        gains = []
        for option in self.repertoire.against(me, foe):
            weapon = option.attack.weapon
            easier = 0 if weapon.at_a_spot or weapon.mental else bonus
            gain = self.gain(option.estimate, foe, easier, left, plight)
            if not weapon.harms and not plight & _UNDER[weapon.does]:
                gain += option.estimate.lands(easier) * option.hinders * min(1.0, left / (PARTS - 1))
            elif plight & _UNDER["entangle"] and is_blunted(option.attack):
                gain *= ENTANGLED
            gains.append(gain * _SLOW if option.slow else gain)
        return gains

    def gain(self, estimate: Estimate, foe: Kind, bonus: int = 0, left: int = PARTS, plight: int = 0) -> float:
        """Of its damage, on a foe who has so many parts of his STUN `left`."""
        share = progress(estimate, foe, foe.stun * (left - 0.5) / PARTS + _OVERKILL, bonus)
        stuns = 0.0 if plight & _STUNNED else estimate.any_of(estimate.stuns, bonus) * (1 - share)
        return share * self.matchups.worth(foe) + stuns * A_STUN * self.matchups.phase(foe)

    def _find_end_worth(self, me: Kind, wind: int) -> float:
        """Of a point. It takes a phase to recover REC of them, unless the fight is too short for him to need to."""
        phases = min(_LONG_FIGHT, self.matchups.phases_needed(me))
        points = max(1, me.first.score("rec"), me.end / phases)
        return _SCARCITY[wind - 1] * self.matchups.phase(me) / points * phases / _LONG_FIGHT if wind else 0.0

    def _find_risks(self, me: Kind, foe: Kind, danger: Danger) -> list[float]:
        options = self.repertoire.against(me, foe)
        return [self._risk(me, danger, self.repertoire.dcv_after(me, option.attack)) for option in options]

    def _find_risk(self, me: Kind, danger: Danger, dcv: int) -> float:
        """What he may lose before his next phase by having this DCV, and not his usual one."""
        (foes, attention), matchups = danger, self.matchups
        more = 0.0
        for foe in foes:
            attack, estimate = matchups.best(foe, me)
            if not (attack.weapon.at_a_spot or attack.weapon.mental):
                more += foe.spd * (self.gain(estimate, me, me.dcv - dcv) - self.gain(estimate, me))
        return more / len(foes) / me.spd * attention / 2


_STUNNED = 1
_UNDER = {"entangle": 2, "flash": 4, "drain": 8, "mind_control": 16}


def _plight(foe: Fighter) -> int:
    """What he is under already, as bits."""
    if foe.entangle is None and not (foe.flashed or foe.adjustments or foe.minds):
        return _STUNNED if foe.stunned else 0
    under = (foe.entangle is not None, foe.flashed, len(foe.adjustments) > 2, foe.minds)
    return _STUNNED * foe.stunned + sum(bit for bit, is_so in zip(_UNDER.values(), under, strict=True) if is_so)


def part_of(points: int, most: int) -> int:
    """From 1 to `PARTS`."""
    return PARTS if points >= most else 1 + PARTS * points // most if points > 0 else 1


def _attention(me: Fighter, foes: list[Fighter], friends: list[Fighter]) -> int:
    """They are shared among his side, and the weakest gets a double share."""
    standing, share = 0, 2
    for friend in friends:
        if friend.stun > 0:
            standing += 1
            if friend.stun < me.stun:
                share = 1
    halves = 2 * len(foes) * share // (standing + share - 1)
    return _MOST_ATTENTION if halves > _MOST_ATTENTION else halves or 1


def _has_time(state: State, me: Fighter, option: Option, foe: Fighter) -> bool:
    if not option.attack.maneuver.slow:
        return True
    return not (timing.can_step_away(state, me, foe) or timing.loses_a_phase(state, me))


def _exhausts(state: State, me: Fighter, option: Option) -> bool:
    """A Push leaves him too little END for a plain blow in his next phase, with no Post-Segment 12 Recovery between."""
    push = option.declared.push
    if not (push and state.options.endurance) or state.segment >= max(segments(me.score("spd")), default=0):
        return False
    return me.end - option.end < option.end // option.estimate.times - push


def _readying(me: Fighter, missed: Offer, to_beat: float) -> Decision | None:
    value, option, _ = missed
    assert option.place is not None
    weapon = me.weapons[option.place]
    if weapon.dropped:
        return Decision("ready", {"who": me.name, "weapon": weapon.name}, "it is his best weapon")
    if (
        weapon.empty
        and weapon.clips > weapon.clips_used
        and value * min(3, weapon.charges) > to_beat * (1 + min(3, weapon.charges))
    ):
        return Decision("reload", {"who": me.name, "weapon": weapon.name}, "it is his best weapon")
    return None
