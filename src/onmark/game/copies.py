"""More of a fighter, as he would have been before any fight."""

import msgspec

from onmark.core.copying import copier
from onmark.core.state import Fighter
from onmark.game.game import AnyGame
from onmark.game.sheet import check_size


def fresh_copies(game: AnyGame, original: Fighter, names: list[str]) -> list[Fighter]:
    fresh = copier(original)()
    game.stand_down(fresh)
    fresh.effects, fresh.group = [], ""
    game.freshen(fresh)
    for pool in fresh.pools:
        pool.left, pool.rested = pool.most, 0
    for left, most in game.pools.items():
        setattr(fresh, left, getattr(fresh, most))
    check_size(len(msgspec.msgpack.encode(fresh)) * len(names))
    make = copier(fresh)
    copies = [make() for _ in names]
    for copy, name in zip(copies, names, strict=True):
        copy.name = name
    return copies
