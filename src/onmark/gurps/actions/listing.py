"""Everything that one fighter could do if his turn came now."""

from collections.abc import Iterator
from typing import get_args

from onmark.core.text import counted
from onmark.game.actions import Action, Heading, Option
from onmark.game.offers import kept_effects
from onmark.gurps import gear_text
from onmark.gurps.actions import attacks, spells
from onmark.gurps.actions.rehearsal import Rehearsal
from onmark.gurps.model.fighter import Fighter, Posture
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import alternative_abilities, condition, gear, luck, scores
from onmark.gurps.rules.supplies import ammunition, costs, reloading


def actions_of(state: State, fighter: Fighter) -> list[Action]:
    rehearsal = Rehearsal(state, fighter)
    with_weapons = list(attacks.attacks_of(rehearsal))
    first = next((one for one in with_weapons if not one.why_not), with_weapons[0] if with_weapons else None)
    return [
        *attacks.in_a_hold(rehearsal),
        *_empty_in_hand(rehearsal),
        *with_weapons,
        *spells.spells_of(rehearsal),
        *_powers(rehearsal),
        *kept_effects(fighter),
        *_maneuvers(rehearsal),
        *attacks.with_a_weapon(rehearsal),
        *attacks.bare_handed(rehearsal),
        *_gear(rehearsal),
        *_for_others(rehearsal),
        *(attacks.together(first) if first else ()),
    ]


def _maneuvers(rehearsal: Rehearsal) -> Iterator[Action]:
    me = rehearsal.me
    if me.on_fire:
        yield rehearsal.offer("maneuver", "Beat out the flames", "douse")
    if me.posture != "standing":
        yield rehearsal.offer("maneuver", "Get up", "stand")
    yield from _moves(rehearsal)
    if any(one.ranged for one in me.weapons):
        braced = Option("braced", "Braced", "+1")
        yield rehearsal.offer("maneuver", "Aim", "aim", numbers="adds Acc", aim="foe", options=[braced])
    yield rehearsal.offer("maneuver", "Evaluate", "evaluate", numbers="+1 a turn, up to +3", aim="foe")
    kinds = ["dodge", *(kind for kind in ("parry", "block") if any(getattr(one, kind) for one in me.weapons))]
    for kind in kinds:
        yield rehearsal.offer("maneuver", f"All-Out Defense: {kind}", "defend", {"kind": kind}, numbers="+2")
    if len(kinds) > 1:
        numbers = "a second defence if the first fails"
        yield rehearsal.offer("maneuver", "All-Out Defense: double", "defend", {"kind": "double"}, numbers=numbers)
    yield rehearsal.offer("maneuver", "Wait", "wait", options=[Option("trigger", "For what", common=True)])
    yield rehearsal.offer("maneuver", "Duck for cover", "duck", options=[Option("partial", "Only partial cover")])
    if me.posture != "prone":
        yield rehearsal.offer("maneuver", "Drop prone", "drop")
    words: dict[Posture, str] = {"crouching": "Crouch", "kneeling": "Kneel", "crawling": "Crawl", "sitting": "Sit"}
    for posture, label in words.items():
        if posture != me.posture:
            yield rehearsal.offer("maneuver", label, "posture", {"posture": posture})
    yield rehearsal.offer("maneuver", "Concentrate", "concentrate")
    yield rehearsal.offer("maneuver", "Talk", "talk")
    yield rehearsal.offer("maneuver", "Do nothing", "nothing")


def _moves(rehearsal: Rehearsal) -> Iterator[Action]:
    numbers = f"up to {counted(condition.move(rehearsal.me), 'yard')}"
    if rehearsal.placed:
        move = rehearsal.offer("maneuver", "Move", "move", numbers=numbers)
        move.aim, move.target = "hex", "to"
        yield move
        me = rehearsal.me
        step = Action(
            heading="maneuver",
            label="Step",
            numbers="before an attack, Aim or Ready",
            verb="step",
            values={"who": me.name},
        )
        step.aim, step.target, step.why_not = "hex", "to", rehearsal.why_no_step()
        yield step
    else:
        yield rehearsal.offer("maneuver", "Close in", "move", {"way": "toward"}, numbers=numbers)
        yield rehearsal.offer("maneuver", "Move away", "move", {"way": "away"}, numbers=numbers)


def _powers(rehearsal: Rehearsal) -> Iterator[Action]:
    me = rehearsal.me
    for setting, power in {one.setting: one for one in alternative_abilities.powers(me)}.items():
        group, numbers = alternative_abilities.set_of(me, power), "; ".join(gear_text.limits(power))
        if power.off:
            if not (isinstance(power, Weapon) and group and alternative_abilities.is_free(me, group, setting)):
                values = {"member": setting, "way": "on"}
                yield rehearsal.offer("power", f"Switch {'to' if group else 'on'} {setting}", "switch", values)
        elif costs.lasts(power):
            if not group:
                values = {"member": setting, "way": "off"}
                yield rehearsal.offer("power", f"Switch off {setting}", "switch", values, numbers=numbers)
        elif not isinstance(power, Weapon):
            yield rehearsal.offer("power", f"Use {setting}", "use", {"member": setting}, numbers=numbers)
    if scores.now(me).luck:
        for roll in get_args(luck.Roll)[:3]:
            yield rehearsal.offer("power", f"Luck on the next {roll} roll", "luck", {"roll": roll})


def _gear(rehearsal: Rehearsal) -> Iterator[Action]:
    me = rehearsal.me
    for thing, weapon in reversed({one.thing: one for one in reversed(me.weapons)}.items()):
        if gear.must_be_readied(weapon):
            ready = rehearsal.offer("gear", f"{_to_ready(weapon)} {thing}", "ready", {"weapon": weapon.name})
            if weapon.fast_draw is not None and not ready.why_not:
                ready.options = rehearsal.allowed(ready, Option("fast", "Fast-Draw", "free on a success", common=True))
            yield ready
        if gear.in_hand(weapon) and weapon.hands:
            drop = Option("drop", "Just drop it", "which is free", common=True)
            yield rehearsal.offer("gear", f"Put away {thing}", "stow", {"weapon": weapon.name}, options=[drop])
    for weapon in {one.thing: one for one in me.weapons if one.ammo and one.fired and not one.leaves_hand}.values():
        yield _reload(rehearsal, "gear", weapon)


def _empty_in_hand(rehearsal: Rehearsal) -> Iterator[Action]:
    """When he has no shot left to make, reloading is the likeliest thing to do, and so comes before his fists."""
    guns = {one.thing: one for one in rehearsal.me.weapons if one.ammo and not one.leaves_hand and gear.ready(one)}
    if guns and not any(ammunition.left(one) for one in guns.values()):
        yield from (_reload(rehearsal, "attack", one) for one in guns.values())


def _reload(rehearsal: Rehearsal, heading: Heading, weapon: Weapon) -> Action:
    turns = counted(ammunition.readies_to_go(weapon), "turn")
    reload = rehearsal.offer(heading, f"Reload {weapon.thing}", "reload", {"weapon": weapon.name}, numbers=turns)
    reload.begun = weapon.readies > 0
    if reloading.fast_draw(weapon) is not None and not reload.why_not:
        fast = Option("fast", "Fast-Draw", "saves a turn, or wastes one", common=True)
        reload.options = rehearsal.allowed(reload, fast)
    return reload


def _to_ready(weapon: Weapon) -> str:
    if weapon.stoppage:
        return "Clear"
    if weapon.mishap == "dropped":
        return "Pick up"
    return "Draw" if weapon.holstered or weapon.stowed else "Ready"


def _for_others(rehearsal: Rehearsal) -> Iterator[Action]:
    options = rehearsal.real.options
    yield rehearsal.offer("maneuver", "First Aid", "first_aid", aim="friend")
    if options.hesitates(rehearsal.me):
        yield rehearsal.offer("maneuver", "Rally", "rally", numbers="shortens allies' hesitation")
    if options.campaign == "realistic":
        signals = Option("signals", "By hand signals", counted(options.signal_turns, "turn"))
        yield rehearsal.offer("maneuver", "Instruct the team", "instruct", options=[signals])
