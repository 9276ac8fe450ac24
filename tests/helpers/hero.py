"""A HERO line-up that several tests share, and the state behind a fight."""

from onmark.core.table import QUIET
from onmark.game.lasting.rest import pass_time
from onmark.hero.game import GAME
from onmark.hero.model.state import Options, State

from helpers.support import played

BIG = """
add Ash side=a dex=23 spd=4 ocv=8 dcv=6 end=200 stun=40 pd=15 teamwork_skill=14
weapon Ash blast damage=10d6 ranged
weapon Ash dart damage=3d6 ranged
add Birch side=a dex=20 spd=4 ocv=7 dcv=6 end=200 stun=40 pd=15 teamwork_skill=14
weapon Birch tap damage=2d6
weapon Birch punch damage=10d6
add Ogre side=b dex=18 str=40 spd=4 con=25 body=20 ocv=6 dcv=6 pd=22 rpd=8 stun=80 end=200
"""


def state_in(fight):
    return fight._engine.now().moment.copy()


def mean(distribution):
    return sum(value * chance for value, chance in distribution.items())


def duel(more="", system="hero6"):
    """Ada goes first, and both have their phases in segments 6 and 12."""
    return played(f"""
        system {system}
        option knockback=off
        add Ada side=a dex=20 spd=2 ocv=7 dcv=7 omcv=3 pre=30 end=80 rec=0
        add Bo side=b str=40 spd=2 ocv=7 dcv=7 dmcv=3 con=30 stun=60 body=20 end=40 pd=2 ed=2 pre=13 ego=15 rec=0
        {more}""")


def scores_of(fight, name):
    return fight.do(f"show {name}").result["scores"]


def rest(hero, seconds, training=False):
    """For a fighter who is in no fight, as a roster's is."""
    pass_time(
        GAME,
        State(system="hero6", options=Options(), fighters={hero.name: hero}),
        QUIET,
        [hero],
        seconds,
        training=training,
    )
