"""The composer's forms for what the game says that a fighter can do."""

import pytest

from onmark.fight.demos import DEMOS, demo
from onmark.language.writing import written
from onmark.web.forms.composer import composer
from onmark.web.forms.form import control_name
from onmark.web.forms.lines import line_of
from onmark.web.forms.offered import actions_for, name_of, part_named
from onmark.web.forms.reading import form_of, in_words
from onmark.web.referee.screen import composer_html, regions

ARMED = """system gurps
option group_order=numbered
add Ash side=heroes speed=8
weapon Ash sword skill=16 damage="2d cut"
weapon Ash pistol skill=13 damage="2d pi" ranged rof=3
add Thug x3 side=foes hp=40
weapon Thug club skill=12 damage="1d cr"
start"""
ATTACK = {"verb": ["attack"], "was": ["attack"], "w.attackers": ["Ash"], "w.targets": ["Thug1"]}


@pytest.mark.parametrize("name", DEMOS)
def test_every_action_and_option_gives_the_line_that_the_game_means(played, name):
    context = played(demo(name).setup).context()
    me = context.game.up(context.state)
    foe = next(one.name for one in context.state.fighters.values() if one.side != me.side)
    actions = actions_for(context, [me])
    assert actions and len({name_of(one) for one in actions}) == len(actions)
    for action in actions:
        command, aimed = context.language.commands[action.verb], {action.target: foe} if action.target else {}
        picked = {"heading": [action.heading], "picked": [name_of(action)]}
        form = composer(context, {"verb": ["attack"], **picked}, 5).form | picked | {"was": [action.verb]}
        form |= {control_name(part_named(command, part)): [foe] for part in aimed}
        assert f'value="{action.heading}:' in composer_html(context, form, "composer")
        for chosen in [{}, *({one.key: one.values[-1].value} for one in action.options if one.values)]:
            made = composer(context, form | {f"k.{key}": [value] for key, value in chosen.items()}, 5)
            meant = context.parse(written(command, action.values | aimed | chosen))
            assert context.parse(line_of(context, made.form)).values == meant.values, action.label


def test_an_option_that_does_not_apply_to_the_next_weapon_is_dropped_and_the_rest_stay(played):
    context = played(ARMED).context()
    form = {**ATTACK, "k.deceptive": ["2"], "k.at": ["face"], "k.mod": ["-1"], "picked": ["attack:pistol"]}
    line = context.parse(line_of(context, composer(context, form, 5).form))
    assert line.given() == {"with": ["pistol"], "at": ["face"], "mod": [-1]}


def test_what_one_action_settles_is_not_carried_to_the_next(played):
    context = played(ARMED).context()
    flurry = composer(context, {**ATTACK, "picked": ["attack:Flurry of Blows"]}, 5)
    form = {**flurry.form, "settled": [*flurry.settled], "picked": ["attack:sword"]}
    assert line_of(context, composer(context, form, 5).form) == "attack Ash vs Thug1 with=sword"


def test_a_group_shares_its_buttons_and_unlike_attackers_have_none(played):
    context = played(ARMED).context()
    group = {**ATTACK, "w.attackers": ["Thug1", "Thug2", "Thug3"], "w.targets": ["Ash"]}
    assert line_of(context, composer(context, group, 5).form) == "attack Thug vs Ash with=club"
    assert composer(context, {**ATTACK, "w.attackers": ["Ash", "Thug2"]}, 5).offer is None


def test_an_attack_wants_a_target_other_than_the_attacker(played):
    made = composer(played(ARMED).context(), {"verb": ["attack"]}, 5)
    assert made.missing == ["target"] and [one.value for one in made.words[1].choices] == ["Thug1", "Thug2", "Thug3"]


def test_the_tabs_stay_for_unlike_attackers_and_lead_to_the_first_of_them(played):
    context, both = played(ARMED).context(), {**ATTACK, "w.attackers": ["Ash", "Thug2"]}
    assert composer(context, both, 5).headings == composer(context, ATTACK, 5).headings
    made = composer(context, {**both, "heading": ["maneuver"], "picked": ["maneuver:Kneel"]}, 5)
    assert line_of(context, made.form) == "posture Ash kneeling"


def test_a_target_is_carried_to_another_attack_but_not_to_a_spell_that_helps(played):
    context = played(f"{ARMED}\nspell Ash Glow skill=14 energy=2").context()

    def line(form):
        return line_of(context, composer(context, form, 5).form)

    grapple = {"verb": ["grapple"], "was": ["grapple"], "heading": ["attack"], "picked": ["attack:sword"]}
    grapple |= {
        control_name(word): [name]
        for word, name in zip(context.language.commands["grapple"].words, ("Ash", "Thug2"), strict=True)
    }
    assert line(grapple) == "attack Ash vs Thug2 with=sword"
    assert line({**ATTACK, "heading": ["spell"]}) == "cast Ash Glow"


def test_a_heading_under_which_he_has_nothing_gives_way_to_his_attacks(played):
    made = composer(played(ARMED).context(), {"verb": ["wait"], "heading": ["spell"]}, 5)
    assert (made.heading, made.offer.action.label) == ("attack", "sword")


@pytest.mark.parametrize(
    ("line", "picked"),
    [
        ("attack Ash vs Thug2 with=pistol at=face shots=3", "attack:pistol"),
        ("evaluate Ash vs Thug3", "maneuver:Evaluate"),
        ('hurt Thug1 damage="2d+1 burn"', None),
    ],
)
def test_a_line_fills_in_the_composer_and_loses_nothing(played, line, picked):
    context = played(ARMED).context()
    made = composer(context, form_of(context, line), 5)
    assert context.parse(line_of(context, made.form)).values == context.parse(line).values
    assert (made.offer and made.offer.name) == picked


def test_a_groups_attack_is_told_with_a_line_for_each_attacker(played):
    dice = "Thug1.hit=15 Thug2.hit=9 Thug2.damage=2 Thug3.hit=14"
    fight = played(f"{ARMED}\nnext\nattack Thug1 Thug2 Thug3 vs Ash defend=none {dice}")
    lines = regions(fight, fight.context()).html["question"].split('<span class="told">')[1:]
    attacks = [
        [name for name in ("Thug1", "Thug2", "Thug3") if f"{name} {verb}" in line]
        for line, verb in zip(lines, ("misses", "hits", "misses"), strict=True)
    ]
    assert attacks == [["Thug1"], ["Thug2"], ["Thug3"]]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("attack Ash vs Thug2 with=sword at=face rapid", "Sword against Thug2, Hit location (face), Rapid Strike"),
        ("evaluate Ash vs Thug3", "Evaluate against Thug3"),
        ("move Ash to=C5 facing=n", "Move to C5, Facing (n)"),
        ("attack Ash Thug1 vs Thug2 mod=-2", "Attack against Thug2, Modifier (-2)"),
    ],
)
def test_a_line_is_told_in_the_composers_words(played, line, words):
    assert in_words(played(ARMED).context(), line) == words


def test_the_referees_keys_are_those_that_could_matter(played):
    context = played(ARMED).context()

    def keys(**more):
        made = composer(context, {**ATTACK, **more}, 5)
        return [{one.name[2:] for one in fields} for fields in (made.front, made.folded)]

    front, folded = keys()
    assert front == {"defend", "mod"} and "charge" in folded
    assert folded.isdisjoint({"speed", "apart", "yards", "retreat_to", "cover", "blocking"})
    assert "speed" in keys(picked=["attack:pistol"])[1]
    assert "retreat" in keys(**{"k.defend": ["parry"]})[0]


def test_heros_rulings_fit_the_power(played):
    weapons = "weapon Ash bolt damage=8d6 ranged\nweapon Ash gas damage=3d6 ranged nnd=mask area"
    context = played(f"system hero6\nadd Ash side=a dex=20\nadd Bo side=b\n{weapons}\nstart").context()

    def folded(weapon):
        made = composer(context, {"verb": ["attack"], "picked": [f"attack:{weapon}"]}, 5)
        return {one.name[2:] for one in made.folded} & {"covered", "adjacent", "defense"}

    assert (folded("Bolt"), folded("Gas")) == ({"covered"}, {"adjacent", "defense"})


@pytest.mark.parametrize(
    ("system", "spell"),
    [("gurps", "skill=14 energy=2 time=3"), ("palladium", "ppe=1 actions=3")],
    ids=["gurps", "palladium"],
)
def test_a_turn_opens_on_a_spell_that_is_half_cast(played, system, spell):
    first = "speed=9" if system == "gurps" else "initiative=40 ppe=9"
    fight = played(f"system {system}\nadd Ash side=a {first}\nadd Bo side=b\nspell Ash Glow {spell}\nstart")
    assert composer(fight.context(), {"verb": ["attack"]}, 5).heading == "attack"
    context = played("cast Ash Glow\nnext").context()
    assert line_of(context, composer(context, {"verb": ["attack"]}, 5).form) == "cast Ash Glow"


def test_harm_to_several_is_told_with_a_line_for_each_victim(played):
    fight = played(f"{ARMED}\nhurt Thug 500")
    lines = regions(fight, fight.context()).html["question"].split('<span class="told">')[1:]
    assert [line.count(f"Thug{number} is") for number, line in enumerate(lines[:3], 1)] == [2, 2, 2]
