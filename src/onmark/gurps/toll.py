"""What a blow does to a fighter besides costing HP, as flags that add up over a whole attack."""

from onmark.core.table import Table
from onmark.core.text import listed
from onmark.gurps import gear
from onmark.gurps.fighter import Fighter

Toll = int
LANDED = 1
MAJOR = 2  # a major wound
FALLS = 4
DROPS_WEAPON = 8
DROPS_SHIELD = 16
STUNNED = 32
OUT = 64
SHAKEN = 128  # a knockdown or resistance roll was failed

DROPS = DROPS_WEAPON | DROPS_SHIELD
COLLAPSES = FALLS | DROPS | OUT
EFFECTS = FALLS | DROPS | STUNNED | OUT


def exact(table: Table, fighter: Fighter, toll: Toll) -> None:
    """Make it so."""
    was_out, falls = fighter.unconscious or fighter.dead, bool(toll & FALLS) and fighter.posture != "prone"
    if toll & FALLS:
        fighter.posture = "prone"
    dropped = gear.drop_held(fighter, bool(toll & DROPS_WEAPON), bool(toll & DROPS_SHIELD)) if toll & DROPS else []
    if toll & (OUT | STUNNED):
        interrupt(fighter)
        fighter.unconscious = fighter.unconscious or (bool(toll & OUT) and not fighter.dead)
        fighter.stunned = "" if fighter.unconscious or fighter.dead else "physical"
    if was_out or not table.explaining:
        return
    if toll & OUT:
        table.tell("{who} is knocked out.", who=fighter)
        return
    events = (
        ["falls"] * falls + ["is stunned"] * bool(toll & STUNNED) + [f"drops the {listed(dropped)}"] * bool(dropped)
    )
    if events:
        table.tell("{who} {events}.", who=fighter, events=listed(events))


def interrupt(fighter: Fighter) -> None:
    """Whatever he had in train is lost."""
    if fighter.waiting or fighter.aim or fighter.evaluate or fighter.feint:
        fighter.waiting = fighter.aim = fighter.evaluate = fighter.feint = None
    if fighter.concentrating or fighter.attacks_left:
        fighter.concentrating = fighter.signalled = fighter.attacks_left = 0
