"""`plans`: the ways in which a group could attack, ranked, and why the best one wins."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from onmark.battlefield.field import Field, supposing_at
from onmark.battlefield.hexes import Hex
from onmark.core.copying import copier
from onmark.core.errors import Refused
from onmark.core.text import listed
from onmark.game.odds import Plans
from onmark.hero.advice import closing, plan_text, prices, remarks, stands, timing
from onmark.hero.advice.candidates import allowed, attacks_open_to, hindrances_open_to, takes_a_full_phase
from onmark.hero.advice.estimates import Estimator, rough_stun
from onmark.hero.advice.scales import Candidate, Scales, Weighed, harm_to
from onmark.hero.advice.search import PLAIN, Kind, Rated, Search
from onmark.hero.commands.attacking import declarations
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.odds.attacks import defence_words
from onmark.hero.odds.exact import MOST_ATTACKERS
from onmark.hero.odds.tables import NeedsTable, NoDice
from onmark.hero.rules.attack import defence, windup
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.turn import phases
from onmark.language.command import Line

_EVERY_SUBGROUP = 4  # attackers, up to which every subgroup is tried
_MOST_FOR_ONE, _MOST_PLAYED_OUT = 6, 3  # plans that do harm, for a lone attacker
_MOST_HINDRANCES = _MOST_REFINED = 2
_WORTH_WEIGHING = 0.8  # of the best estimate for each phase, for a plan of two

Bests = dict[Kind, Rated]


def plans(state: State, line: Line) -> Plans:
    table, target = NoDice(line.forced), state.fighters[line["target"]]
    attackers = phases.those_able(state, table, state.named(line["attackers"]))
    if len(attackers) > MOST_ATTACKERS:
        raise Refused(f"plans are for at most {MOST_ATTACKERS} attackers")
    if target in attackers:
        raise Refused(f"{target.name} is both attacker and target")
    phases.check_able(state, table, attackers[0])
    planner = _Planner(state, line, attackers)
    weighed = planner.alone() if len(attackers) == 1 else planner.in_a_group()
    ranked = _ranked(weighed)
    why = [remarks.why_it_wins(planner.scratch, line, ranked), *planner.remarks]
    if risky := list(planner.search.too_risky):
        why.append(f"Left out, for catching a friend or a bystander: {listed(risky)}; with= plans it all the same.")
    why += remarks.on_damage_over_time(attackers)
    why += remarks.on_overkill(state, line, ranked[0].plan)
    why += remarks.if_he_aborts(planner.scratch, line, ranked[0].candidate)
    return Plans(
        plans=[one.plan for one in ranked],
        goal=line.get("goal", "harm"),
        harm=harm_to(target).upper(),
        why=" ".join(why),
        defence=defence_words(target, line.get("defend")),
    )


class _Planner:
    def __init__(self, state: State, line: Line, attackers: list[Fighter]) -> None:
        self._state, self._line, self._fixed = state, line, declarations(state, line)
        self.scratch = scratch = copier(state)()  # in which the target has made the defence that the line names
        self._attackers, self._target = scratch.named([one.name for one in attackers]), scratch.fighters[line["target"]]
        self._plain = {me.name: attacks_open_to(scratch, me, self._fixed[me.name]) for me in self._attackers}
        every = [attack for own in self._plain.values() for attack in own]
        defence.check_reaction(state, NoDice(line.forced), self._target, every, line.get("defend"))
        defence.react(scratch, NeedsTable(forced=True), self._target, every, line.get("defend", "none"))
        self._estimator = Estimator(scratch, self._target)
        self.search = Search(self._estimator, line.get("goal", "harm"), line.given(), thorough=len(attackers) == 1)
        self.remarks: list[str] = []

    def _scales(self, some: list[Attack]) -> Scales:
        return Scales(self._state, self._line, self._attackers, some)

    def _bests(self, me: Fighter) -> Bests:
        """Without a Haymaker that only a fool would wait for."""
        bests = self.search.best_of_each_kind(me, self._fixed[me.name])
        if self._fixed[me.name].maneuver or not timing.can_step_away(
            self._state, me, self._state.fighters[self._target.name]
        ):
            return bests
        kept = {kind: rated for kind, rated in bests.items() if not rated.attack.maneuver.slow}
        if kept and max(one.rank for one in bests.values()) > max(one.rank for one in kept.values()):
            self.remarks[:] = [f"A Haymaker is left out: {self._target.name} would act before it lands, and step away."]
        return kept

    def _hindrances(self, me: Fighter, hexes: Sequence[Hex] = ()) -> list[Candidate]:
        """The strongest, each from where he stands or else from one of these hexes."""
        fixed, found = self._fixed[me.name], []
        attacks = [] if fixed.weapon or fixed.maneuver else hindrances_open_to(self.scratch, me, fixed)
        for attack in sorted(attacks, key=lambda one: -one.weapon.points_now):
            if self.search.reaches(attack):
                found.append(Candidate([attack]))
            elif hexes and (stand := stands.best_stand(self.scratch, attack, self._target, hexes)):
                found.append(Candidate([attack], stand=stand.hex))
            if len(found) == _MOST_HINDRANCES:
                break
        return found

    def _none_can(self, refusal: Refused | None = None) -> Refused:
        who = self._attackers[0].name if len(self._attackers) == 1 else "any of them"
        return refusal or Refused(f"{self._target.name} is out of reach of every attack that {who} has{self._way_in()}")

    def _way_in(self) -> str:
        """No `step=` leaves the ground, so a flight, a leap or a teleport is a line of its own."""
        state, foe, (me, *others) = self.scratch, self._target, self._attackers
        if others or not stands.may_go_to(state, me, foe):
            return ""
        is_stuck = closing.is_on_another_level(state, me, foe) or not stands.nearer(state, me, foe, full=True)
        keys = closing.another_way(state, me, foe, full=True, is_stuck=is_stuck)
        return f"; to get nearer: {plan_text.move(me, keys)}" if keys else ""

    # One attacker

    def alone(self) -> list[Weighed]:
        me = self._attackers[0]
        found = [(rated, Candidate([rated.attack]), kind) for kind, rated in self._with_braces(self._bests(me))]
        hexes = self._half_moves(me)
        to_beat = max((rated.rank for rated, _, kind in found if kind.style != "moving"), default=(-1, -1))
        found += self._from_elsewhere(me, hexes, to_beat)
        hindrances = self._hindrances(me, hexes)
        if not found and not hindrances:
            raise self._none_can()
        scales = self._scales([rated.attack for rated, _, kind in found if kind == PLAIN][:1])
        for candidate in self._shortlist(found, _MOST_FOR_ONE if scales.is_quick else _MOST_PLAYED_OUT):
            scales.weigh(candidate)
        if scales.is_quick:
            self._refine(scales)
        best = max((rated for rated, _, kind in found if not kind.style), key=lambda one: one.rank, default=None)
        for hindrance in hindrances:
            if scales.weigh(hindrance) and best:
                self.remarks += remarks.on_a_hindrance(self._estimator, hindrance.attacks[0], best.attack)
        if best and best.attack.kind == "ranged" and me.set_on != self._target.name:
            aimed = allowed(self.scratch, me, replace(best.attack.declared, mod=best.attack.declared.mod + 1))
            if aimed and self.search.rated(aimed).score / 2 > _WORTH_WEIGHING * best.score > 0:
                scales.weigh(Candidate([aimed], after_a_set=True))
        if not scales.weighed:
            raise self._none_can(scales.refusal)
        return list(scales.weighed.values())

    def _refine(self, scales: Scales) -> None:
        """The estimate of a Multiple Attack is rough, so those at the top are tuned by their exact odds."""
        for best in sorted(scales.weighed.values(), key=lambda one: one.rank)[:_MOST_REFINED]:
            (attack,) = best.candidate.attacks
            for near in self.search.near(attack) if attack.others else ():
                other = scales.weigh(best.candidate._replace(attacks=[near]))
                if other and other is not best:
                    best, worse = (other, best) if other.rank < best.rank else (best, other)
                    del scales.weighed[worse.plan.command]

    def _with_braces(self, bests: Bests) -> Iterator[tuple[Kind, Rated]]:
        for kind, rated in bests.items():
            yield kind, rated
            if rated.attack.kind == "ranged" and (braced := self.search.braced(rated)):
                yield Kind(f"{kind.style} braced", kind.pushed), braced

    def _half_moves(self, me: Fighter) -> list[Hex]:
        state = self.scratch
        has_time = not state.round or me.halves_in_hand != phases.HALF
        if "range" in self._line or not (has_time and stands.may_go_to(state, me, self._target)):
            return []
        return stands.within_a_half_move(state, me)

    def _from_elsewhere(
        self, me: Fighter, hexes: list[Hex], to_beat: tuple[float, float]
    ) -> list[tuple[Rated, Candidate, Kind]]:
        """After a half move: to the best hex for a blow, and to the best for a shot."""
        state, found = self.scratch, []
        heaviest = {one.ranged: one for one in sorted(self._plain[me.name], key=rough_stun)}
        for attack in heaviest.values() if hexes else ():
            stand = stands.best_stand(state, attack, self._target, hexes)
            here = stands.needed_from_here(state, attack, self._target)
            is_caught = me.name in prices.endangered(state, attack, self._target)
            if stand is None or (here is not None and stand.needed <= here and not is_caught):
                continue
            with supposing_at(Field(state).figure(me.name), stand.hex):
                bests = self._bests(me)
            for kind, rated in bests.items():
                is_quick = not (rated.attack.maneuver.moving or takes_a_full_phase(rated.attack))
                if is_quick and (rated.rank > to_beat or kind == PLAIN):
                    found.append((rated, Candidate([rated.attack], stand=stand.hex), kind))
        return found

    def _shortlist(self, found: list[tuple[Rated, Candidate, Kind]], most: int) -> list[Candidate]:
        """The best for each phase, and the best plain one. What does no more than that is not worth its price."""

        def rank(rated: Rated) -> tuple[float, ...]:
            return tuple(part / (1 + timing.takes_two_phases(self._state, rated.attack)) for part in rated.rank)

        ranked = sorted(found, key=lambda one: rank(one[0]), reverse=True)
        plain = next((one for one in ranked if one[2] == PLAIN), None)
        better = [one for one in ranked if plain is None or rank(one[0]) > rank(plain[0])]
        return [candidate for _, candidate, _ in (*better[: most - 1], *filter(None, [plain]))]

    # Several, from where they stand

    def in_a_group(self) -> list[Weighed]:
        bests = {me.name: self._bests(me) for me in self._attackers}
        able = [own for own in bests.values() if PLAIN in own]
        if not able:
            raise self._none_can()
        if unable := [name for name, own in bests.items() if PLAIN not in own]:
            self.remarks.append(f"With no attack that does damage to {self._target.name} from there: {listed(unable)}.")
        plain = [own[PLAIN].attack for own in able]
        quick = [self._best(own, lambda kind, _: not kind.style) for own in able]
        scales = self._scales(plain)
        together = len(able) > 1 and not any(windup.is_slow(self._state, attack) for attack in plain)
        loadouts = [plain, quick] if scales.is_quick else [quick]
        for attacks in (*loadouts, *self._all_out(able)):
            scales.weigh(Candidate(attacks))
        teams = [scales.weigh(Candidate(attacks, together=True)) for attacks in loadouts if together]
        if best := min(filter(None, teams), key=lambda one: one.rank, default=None):
            for group in _subgroups(able) if scales.is_quick else ():
                scales.weigh(Candidate([best.candidate.attacks[place] for place in group], together=True))
        self._open_with_a_hindrance(scales, quick)
        if not scales.weighed:
            raise self._none_can(scales.refusal)
        return list(scales.weighed.values())

    def _best(self, own: Bests, suits: Callable[[Kind, Attack], bool]) -> Attack:
        fit = [rated for kind, rated in own.items() if kind == PLAIN or suits(kind, rated.attack)]
        return max(fit, key=lambda rated: rated.rank).attack

    def _all_out(self, able: list[Bests]) -> list[list[Attack]]:
        """Each does his utmost. After `start`, Haymakers would land apart from the rest, so they are a plan apart."""
        state = self._state
        now = [self._best(own, lambda _, attack: not windup.is_slow(state, attack)) for own in able]
        later = [
            self._best(own, lambda _, one: one.maneuver.slow and not timing.takes_two_phases(state, one))
            for own in able
        ]
        return [now, later] if state.round and all(attack.maneuver.slow for attack in later) else [now]

    def _open_with_a_hindrance(self, scales: Scales, attacks: list[Attack]) -> None:
        """The first who can does so, and the others attack after him."""
        order = (
            sorted(self._attackers, key=lambda me: phases.wait_of(self._state, me))
            if self._state.round
            else self._attackers
        )
        for me in order[:-1] if self._state.round else order:
            if hindrances := self._hindrances(me):
                others = [attack for attack in attacks if attack.attacker is not me]
                first = [one for one in others if order.index(one.attacker) < order.index(me) and self._state.round]
                scales.weigh(
                    Candidate(
                        [*first, *hindrances[0].attacks, *(one for one in others if not any(one is it for it in first))]
                    )
                )
                return


def _subgroups(able: list[Bests]) -> list[list[int]]:
    """By the attackers' places. Where there would be many, only the strongest few."""
    count = len(able)
    if count <= _EVERY_SUBGROUP:
        return [list(group) for size in range(count - 1, 1, -1) for group in combinations(range(count), size)]
    strongest = sorted(range(count), key=lambda place: -able[place][PLAIN].mean)
    return [sorted(strongest[:size]) for size in sorted({count - 1, count // 2, 2})]


def _ranked(weighed: list[Weighed]) -> list[Weighed]:
    """By the score for each phase. A slow plan that a quicker one beats so, with a lower score, is left out."""
    kept: list[Weighed] = []
    for one in sorted(weighed, key=lambda one: (one.rank, len(one.plan.lines), len(one.plan.price))):
        if not kept or one.plan.turns <= kept[-1].plan.turns or one.plan.score <= kept[-1].plan.score:
            kept.append(one)
    return kept
