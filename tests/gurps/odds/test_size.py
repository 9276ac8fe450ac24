import pytest

from onmark import Refused

from helpers.support import played

SCENE = "system gurps\nadd Gun x2 side=a\nadd Tank side=b\nweapon Gun shell skill=14 damage='{} cr'"


@pytest.mark.parametrize("line", ["odds attack Gun1 vs Tank", "odds coord wound Gun vs Tank", "plans Gun vs Tank"])
def test_too_much_damage_is_refused(line):
    with pytest.raises(Refused, match="damage rolls of at most 1,000,000"):
        played(SCENE.format("20dx100000")).do(line)


def test_great_damage_is_sampled():
    assert played(SCENE.format("20dx1000")).do("odds attack Gun1 vs Tank").text.startswith("Sampled")
