"""What a holder can do with his hold: a takedown, a pin, a choke (B370-371) or a Constriction Attack (B43)."""

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.modifiers import Modifier
from onmark.core.table import QUIET, Table
from onmark.gurps.model.body import Location
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.lasting import Hold
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import margin_of, succeeds
from onmark.gurps.rules.character import condition, hit_locations, luck, scores
from onmark.gurps.rules.character.postures import POSTURES
from onmark.gurps.rules.character.scores import Basis
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.grappling.seizing import GRAPPLING_SKILLS
from onmark.gurps.rules.injury import berserk, penetration
from onmark.gurps.rules.injury.consequences import FALLS, inflict
from onmark.gurps.rules.lasting import aftermath, harm
from onmark.gurps.rules.supplies import hands
from onmark.gurps.rules.turn import maneuvers

_ON_THE_GROUND = ("prone", "crawling", "sitting")
_SQUEEZE = Damage("cr", no_knockback=True, no_blunt_trauma=True)


def strength(fighter: Fighter) -> Basis:
    """Wrestling at DX+1 adds 1 to it, and at DX+2 or better 2."""
    own = scores.attribute(fighter, "st")
    skill = scores.of(fighter, "wrestling") - scores.now(fighter).dx if scores.knows(fighter, "wrestling") else 0
    more = [*condition.strength_halved(fighter), Modifier("Wrestling", max(0, min(2, skill)))]
    return replace(own, bonuses=[*own.bonuses, *more])


def _best(table: Table, fighter: Fighter, choices: list[Basis], modifiers: list[Modifier], reaction: bool) -> int:
    """The best once every modifier is in, since being held costs DX and not ST."""
    best = max(choices, key=lambda basis: scores.needed(QUIET, fighter, basis, reaction=reaction))
    return scores.needed(table, fighter, best, modifiers, reaction=reaction)


def margin_of_victory(table: Table, ours: int, theirs: int) -> int:
    table.explain("B370", "A Quick Contest: a margin of {ours} against {theirs}.", ours=ours, theirs=theirs)
    return ours - theirs


def _hold(holder: Fighter, victim: Fighter) -> tuple[Hold, Location]:
    hold = holds.hold_on(victim, holder)
    if hold is None:
        raise Refused(f"{holder.name} has no hold on {victim.name}: grapple comes first")
    places = hit_locations.body_of(victim).locations
    return hold, next((place for place in places if place.name == hold.at), hit_locations.torso(victim))


def begin(state: State, table: Table, fighter: Fighter) -> bool:
    """Each of these moves is one attack. False if he hesitates."""
    table.result["success"] = False
    return maneuvers.take(state, table, fighter, "attack")


def takedown(state: State, table: Table, holder: Fighter, victim: Fighter, mod: int = 0) -> None:
    """The loser falls, and loses any hold that he has on the winner."""
    _hold(holder, victim)
    if victim.posture == "prone":
        table.forbid(f"{victim.name} is down already; pin comes next")
    if not begin(state, table, holder):
        return
    margin = 1
    if not condition.helpless(victim):
        modifiers = [Modifier(holder.posture, POSTURES[holder.posture].melee_attack), Modifier("referee", mod)]
        ours = luck.check(
            table, holder, "contest", _best(table, holder, _to_topple(holder), modifiers, False), margin_of
        )
        theirs = luck.check(
            table, victim, "contest", _best(table, victim, _to_topple(victim), [], True), margin_of, holder
        )
        margin = margin_of_victory(table, ours, theirs)
    table.result["success"], table.result["reversed"] = margin > 0, margin < 0
    if margin:
        winner, loser = (holder, victim) if margin > 0 else (victim, holder)
        table.tell("{who} throws {loser} down.", who=winner, loser=loser)
        inflict(table, loser, FALLS, [winner])
        if holds.hold_on(winner, loser):
            holds.release(table, loser, winner)
    else:
        table.tell("{who} cannot bring {victim} down.", who=holder, victim=victim)
    maneuvers.finish(state, table, holder)


def _to_topple(fighter: Fighter) -> list[Basis]:
    skills = [scores.own_skill(fighter, name) for name in GRAPPLING_SKILLS if scores.knows(fighter, name)]
    return [strength(fighter), scores.attribute(fighter, "dx"), *skills]


def pin(state: State, table: Table, holder: Fighter, victim: Fighter, mod: int = 0) -> None:
    """One exchange of a Regular Contest of ST: he must succeed while his foe fails."""
    hold, place = _hold(holder, victim)
    if hold.pinned:
        table.forbid(f"{victim.name} is pinned already")
    if victim.posture not in _ON_THE_GROUND:
        table.forbid(f"{victim.name} must be on the ground to be pinned; takedown comes first")
    if place.part != "torso":
        table.forbid(f"a pin needs a hold on the torso, and {holder.name} holds the {place.name}; grapple again")
    if not begin(state, table, holder):
        return
    if holder.tried_pin:
        table.forbid(f"{holder.name} has had this turn's one try at a pin")
    holder.tried_pin = True
    if condition.helpless(victim) or _wins_pin(table, holder, victim, mod):
        hold.pinned = table.result["success"] = True
        table.tell("{who} pins {victim}.", who=holder, victim=victim)
        holds.let_all_go(state, table, victim)
    else:
        table.tell("{who} fails to pin {victim}.", who=holder, victim=victim)
    maneuvers.finish(state, table, holder)


def _wins_pin(table: Table, holder: Fighter, victim: Fighter, mod: int) -> bool:
    sides = {holder: [*_advantages(holder, victim), Modifier("referee", mod)], victim: _advantages(victim, holder)}
    levels = {one: scores.needed(QUIET, one, strength(one), modifiers) for one, modifiers in sides.items()}
    made = []
    for one, modifiers in sides.items():
        evened = Modifier("both are 14 or more", _evened(levels[one], min(levels.values())) - levels[one])
        needed = scores.needed(table, one, strength(one), [*modifiers, evened])
        made.append(luck.check(table, one, "contest", needed, succeeds))
    return made[0] and not made[1]


def _advantages(fighter: Fighter, foe: Fighter) -> list[Modifier]:
    larger = max(0, scores.now(fighter).sm - scores.now(foe).sm)
    more_hands = _hands_against(foe, fighter) > _hands_against(fighter, foe)
    return [Modifier("larger", 3 * larger), Modifier("more free hands", 3 * more_hands)]


def _hands_against(foe: Fighter, fighter: Fighter) -> int:
    return hands.free(fighter) + holds.hands_on(foe, fighter)


def _evened(level: int, lower: int) -> int:
    """The lower score is brought to 10, so that the contest can end (B349)."""
    if lower > 20:
        return level * 10 // lower
    return level - lower + 10 if lower >= 14 else level


def can_choke(holder: Fighter, victim: Fighter) -> str:
    """How: by the "neck", or by "constriction". It is "" if he cannot."""
    if _hold(holder, victim)[1].part == "neck":
        return "neck"
    fits = scores.now(holder).constriction and scores.now(victim).sm <= scores.now(holder).sm
    return "constriction" if fits else ""


def choke(state: State, table: Table, holder: Fighter, victim: Fighter, mod: int = 0) -> None:
    """His margin of victory is crushing damage."""
    (hold, place), how = _hold(holder, victim), can_choke(holder, victim)
    if not how and scores.now(holder).constriction:
        table.forbid(f"{victim.name} is larger than {holder.name}, and cannot be constricted")
    elif not how:
        why = f"a choke needs a hold on the neck, and {holder.name} holds the {place.name}; grapple at=neck"
        table.forbid(f"{why}. To crush, he needs the flag constriction")
    table.result["injury"] = 0
    if not begin(state, table, holder):
        return
    one_hand = Modifier("one hand", -5 if how == "neck" and holds.is_one_handed(victim, holder) else 0)
    needed = scores.needed(table, holder, strength(holder), [one_hand, Modifier("referee", mod)])
    ours = luck.check(table, holder, "contest", needed, margin_of)
    needed = _best(table, victim, [strength(victim), scores.attribute(victim, "ht")], [], True)
    margin = margin_of_victory(table, ours, luck.check(table, victim, "contest", needed, margin_of, holder))
    if margin > 0:
        table.tell("{who} {does} {victim}.", who=holder, victim=victim, does="chokes" if how == "neck" else "crushes")
        _squeeze(state, table, victim, hold, place if how == "neck" else hit_locations.torso(victim), margin)
    else:
        table.tell("{victim} withstands {who}'s grip.", who=holder, victim=victim)
    maneuvers.finish(state, table, holder)


def _squeeze(state: State, table: Table, victim: Fighter, hold: Hold, place: Location, damage: int) -> None:
    before, was_out = scores.now(victim).hp, victim.out
    hit = penetration.take(table, victim, penetration.pending_on(victim, place, _SQUEEZE), damage)
    harm.suffer(table, victim, hit, "grip")
    table.result.update(success=True, injury=before - scores.now(victim).hp)
    if hit.injury and not scores.now(victim).doesnt_breathe:
        hold.choked = True
    aftermath.of_falling(state, table, victim)
    if victim.out and not was_out:
        berserk.after_felling(table, state.fighters[hold.by])
