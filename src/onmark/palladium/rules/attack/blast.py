"""What a blast does to those near its target."""

from msgspec.structs import replace

from onmark.core.table import Table
from onmark.game.battlefield import bill
from onmark.palladium.model.attack import Bystander, Defence, Exchange, Wound
from onmark.palladium.model.state import State
from onmark.palladium.rules import speed
from onmark.palladium.rules.attack import defence, impact
from onmark.palladium.rules.conditions import helpless
from onmark.palladium.rules.injury import armor, wounds
from onmark.palladium.rules.on_map import blasts, bystanders, movement, things


def spread(state: State, table: Table, exchange: Exchange) -> None:
    """Others in the radius take half of the one roll, on the main body. A miss harms nobody."""
    whole, hit = exchange.blast, exchange.hit
    if whole is None or hit is None:
        return
    attacker, attack = exchange.attacker, exchange.attack
    # One blast, however many missiles made it, and no gunfire.
    source = replace(attack.weapons[0], gun=False, ranged=True)
    situation = replace(attack.situation, horrified=False, behind=False)
    wave = replace(attack, weapons=(source,), melee=False, gun=False, damage=attack.damage[:1], situation=situation)
    half = replace(whole, ordinary=0 if whole.mega else whole.ordinary // 2, mega=whole.mega // 2)
    response = exchange.response
    undefended = (response.strict and response.defence == "none") or attack.blows > defence.MOST_DODGED
    for one in attack.bystanders:
        if one.name in state.fighters:
            _caught(state, table, Exchange(attacker, state.fighters[one.name], wave), one, half, hit.blast, undefended)
        elif state.objects[one.name].hp_at(one.hex):  # the missile itself may have broken it
            things.harm(state, table, one.name, one.hex, half, attacker, attack.name)


def _caught(
    state: State, table: Table, wave: Exchange, where: Bystander, half: Wound, natural: int, undefended: bool
) -> None:
    """If the attack is `undefended`, he dodges only when the line gives his die or says so."""
    attacker, fighter = wave.attacker, wave.target
    dodge, clear = _way_to_dodge(state, table, wave, where)
    choices = {"take": ""}
    if dodge:
        choices["dodge"] = f"gets clear; {defence.price(state, fighter, dodge)}"
    if fighter.attacks and not (helpless(fighter) or fighter.bystander):
        choices["roll"] = f"halves the damage; {defence.price(state, fighter, 'roll')}"
    has_rolled = table.already_chosen(fighter, "dodge", attacker, only_foe=True)
    usual = "dodge" if dodge and (has_rolled or not undefended) else "take"
    chosen = table.choose(fighter, "blast", choices, usual, f"{fighter.name} is in a blast.", attacker)
    if chosen == "dodge" and dodge and defence.defend(state, table, wave, dodge, natural):
        if clear:
            movement.go(state, table, fighter, clear, movement.gait(state, speed.feet_per_action(fighter)))
        return
    points = half.mega or half.ordinary
    if chosen == "roll" and impact.roll_with_hit(state, table, wave, natural):
        points //= 2
    wound = armor.unaimed(fighter, points, mega=bool(half.mega))
    table.tally("blast_damage", wounds.take(table, state.options, fighter, wound, "blast", attacker))
    bystanders.charge_for(state, table, fighter, attacker, wave.attack.name)
    bill.note_caught(table, attacker, fighter)


def _way_to_dodge(state: State, table: Table, wave: Exchange, where: Bystander) -> tuple[Defence | None, str]:
    """The dodge, if one action's move gets him clear; and on a map, the hex that it takes him to."""
    fighter, radius, sight = wave.target, wave.attack.weapons[0].blast, wave.attack.situation.sight
    dodge = defence.likeliest(state, wave, ["auto_dodge"]) or defence.likeliest(state, wave, ["dodge"])
    if dodge is None:
        return None, ""
    reach = speed.feet_per_action(fighter)
    clear = blasts.way_out(state, fighter, sight.aim, radius) if where.hex and sight else ""
    if clear or (not where.hex and reach >= radius):
        return dodge, clear
    wording = "{who} moves {reach} feet in an action, too little to get clear of {feet}."
    table.explain("blast", wording, who=fighter, reach=reach, feet=radius)
    return None, ""
