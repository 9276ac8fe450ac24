import pytest

from onmark.web.fights.open_fight import OpenFight


@pytest.fixture
def played():
    """Plays more lines in one fight, and gives that fight."""
    fight = OpenFight(None)

    def play(lines):
        for line in lines.splitlines() if isinstance(lines, str) else lines:
            fight.do(line)
        return fight

    yield play
    fight.engine.close()
