"""What a blow does to a fighter besides costing HP, as flags that add up over a whole attack."""

from onmark.core.table import Table
from onmark.core.text import listed
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import gear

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
    was_out, falls = fighter.unconscious or fighter.dead, toll & FALLS and fighter.posture != "prone"
    if falls:
        fighter.posture = "prone"
    dropped = gear.drop_held(fighter, toll & DROPS_WEAPON > 0, toll & DROPS_SHIELD > 0) if toll & DROPS else []
    if toll & (OUT | STUNNED):
        interrupt(fighter)
        if toll & OUT and not fighter.dead:
            fighter.unconscious = True
        fighter.stunned = "" if fighter.unconscious or fighter.dead else "physical"
    if table.explaining and not was_out:
        events = {"falls": falls, "is stunned": toll & STUNNED, f"drops the {listed(dropped)}": dropped}
        told = ["is knocked out"] if toll & OUT else [*filter(events.get, events)]
        if told:
            table.tell("{who} {events}.", who=fighter, events=listed(told))


def interrupt(fighter: Fighter) -> None:
    """Whatever he had in train is lost."""
    if fighter.waiting or fighter.aim or fighter.evaluate or fighter.feint:
        fighter.waiting = fighter.aim = fighter.evaluate = fighter.feint = None
    if fighter.concentrating or fighter.attacks_left:
        fighter.concentrating = fighter.signalled = fighter.attacks_left = 0
