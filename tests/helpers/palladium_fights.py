"""Small Palladium fights that several test files start from."""

from onmark.fight.engine import Engine

CAST = """
system palladium
add Ash side=a hp=4 sdc=1 pe=1 strike=2 parry=1 damage=1
weapon Ash rod damage=1D3 blunt
weapon Ash pin damage=1D2
weapon Ash zip damage=1D3 burst=1D2x3 gun
add Cy side=a hp=3
weapon Cy awl damage=1D2
add Bo side=b hp=3 sdc=1 pe=2 strike=1 parry=2 dodge=3
weapon Bo cosh damage=1D3
weapon Bo arc damage="1D2 MD"
start Ash.initiative=15 Cy.initiative=10 Bo.initiative=5
"""


DUEL = """
system palladium
add Ash side=a hp=20 sdc=30 strike=2 parry=6
weapon Ash blade damage={}
add Bo side=b hp=20 sdc=30 strike=2 parry=6 dodge=2
weapon Bo axe damage={}
"""


BRAWL = (
    DUEL.format("2D6", "2D6")
    + """set Ash paired boxing critical=19
weapon Ash dirk damage=1D6
weapon Bo rifle damage=6D6 gun holstered
add Rat x2 side=b hp=9 armor=10 ar=11 auto_dodge=1 quick_draw
weapon Rat zip damage=2D6 gun holstered
add Ox side=a hp=30 sdc=40 attacks=2 untrained
set Ox +held
"""
)


def set_up(script):
    engine = Engine(seed=1)
    for line in script.strip().splitlines():
        engine.do(line)
    return engine


def state_after(script):
    return set_up(script).now().moment.copy()
