"""A HERO line-up that several tests share, and the state behind a fight."""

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
