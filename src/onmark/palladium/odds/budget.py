"""A limit on the work of exact odds, past which sampling is the quicker way to an answer."""

from onmark.core.enumeration import TooManyPaths

# In units of one multiplication of chances, which make up about a second in all.
_MOST_WORK = 5_000_000
PATH = 200  # running the rules along one path
WOUND = 30  # inflicting one wound


class Budget:
    def __init__(self) -> None:
        self._left = _MOST_WORK

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise TooManyPaths
