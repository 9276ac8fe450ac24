from onmark.cli.terminal.status import whole

from helpers.support import played


def test_the_status_table_ends_with_the_verdict():
    fight = played("system gurps\nadd Ash side=heroes\nadd Ogre side=foes\nstart")
    assert "over" not in whole(fight.do("show").view, width=80)[-1].plain
    fight.do("set Ogre +dead")
    assert whole(fight.do("show").view, width=80)[-1].plain == "The fight is over: only heroes left standing."
