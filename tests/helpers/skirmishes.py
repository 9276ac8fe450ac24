"""One small fight in each game: Ash and Birch, the heroes, against three thugs."""

import subprocess
import sys

import pytest

SKIRMISHES = {
    "gurps": """
        system gurps
        scene breakables
        add Ash side=heroes st=13 dx=13 ht=12 speed=7 dr=2
        weapon Ash bolt skill=15 damage="3d cr" ranged
        add Birch side=heroes st=14 dx=12 ht=12 speed=6.5 dr=3
        weapon Birch sword skill=14 damage="2d cut" parry=10
        add Thug x3 side=foes st=12 ht=11 speed=5.5 dr=1
        weapon Thug club skill=12 damage="2d cr" parry=9
    """,
    "hero6": """
        system hero6
        add Ash side=heroes dex=20 con=18 spd=4 ocv=6 dcv=6 pd=12 ed=12 stun=30 together="1 week"
        weapon Ash bolt damage=8d6 vs=ed ranged
        add Birch side=heroes str=30 dex=15 con=20 spd=3 ocv=5 dcv=5 pd=14 ed=12 stun=35 together="1 week"
        weapon Birch hammer damage=8d6
        add Thug x3 side=foes dex=12 con=15 spd=3 ocv=5 dcv=5 pd=10 ed=10 stun=28
        weapon Thug club damage=7d6
    """,
    "palladium": """
        system palladium
        add Ash side=heroes attacks=4 hp=20 sdc=20 strike=3 parry=3 dodge=2
        weapon Ash pistol damage=3D6 gun
        add Birch side=heroes attacks=4 hp=22 sdc=24 strike=2 parry=4 dodge=2
        weapon Birch sword damage=2D6
        add Thug x3 side=foes attacks=3 hp=15 sdc=15 strike=2 parry=1
        weapon Thug club damage=2D6
    """,
}
POOL = {"gurps": "hp", "hero6": "body", "palladium": "hp"}  # one that wounds drain, and that is slow to heal

each_game = pytest.mark.parametrize("system", SKIRMISHES)

ONMARK = [sys.executable, "-m", "onmark"]


def onmark(*words, **options):
    return subprocess.run([*ONMARK, *map(str, words)], capture_output=True, encoding="utf-8", timeout=120, **options)
