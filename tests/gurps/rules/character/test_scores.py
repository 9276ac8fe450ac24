"""Powers and effects reach every roll through one function, and never touch a base score."""

import ast
import json

import pytest
from msgspec import json as stored

from onmark import Fight
from onmark.core.state import Effect
from onmark.game.sheet import Sheet, pack
from onmark.gurps.effect_keys import EFFECT_KEYS
from onmark.gurps.model.fighter import Fighter
from onmark.language import kinds
from onmark.language.command import keys_of

from helpers.duel import SWING, duel
from helpers.gcs_sheets import alternatives, container, item, line, sheet, trait
from helpers.scripted import play
from helpers.support import ROOT, needs, played

CHANGEABLE = {"tolerance", *(key.name for key in EFFECT_KEYS.all)}  # by a power or an effect
KEYS = [key for key in keys_of(Fighter) if key.name in CHANGEABLE]
SCORES = {key.name for key in KEYS} | {"max_hp", "max_fp"}
FIGHTERS = {"fighter", "target", "attacker", "me", "foe", "leader", "friend", "medic", "patient", "feinter", "one"}


def test_no_rule_reads_a_base_score():
    found = []
    for folder in ("rules", "commands"):
        for path in (ROOT / "src" / "onmark" / "gurps" / folder).rglob("*.py"):
            for node in (
                ast.walk(ast.parse(path.read_text("utf-8"))) if path.name not in ("scores.py", "corrections.py") else ()
            ):
                reads = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load) and node.attr in SCORES
                if reads and ast.unparse(node.value).rpartition(".")[2] in FIGHTERS:
                    found.append(f"{path.name}:{node.lineno} {ast.unparse(node)}")
    assert not found, f"read these with scores.now: {found}"


CAST = """
system gurps
option hesitation=on
add X side=a leadership=11 jumping=12 acrobatics=12 judo=11 first_aid=10 tactics=10 hp=14 dr=2
set X brawling=12 sumo_wrestling=11 wrestling=11
weapon X sword skill=13 damage="2d cut" parry=10
add Y x2 side=b hp=40
weapon Y maul skill=15 damage="2d+1(2) cr" parry=8
weapon Y gun skill=15 damage="2d pi" ranged
weapon Y ray skill=15 damage="HT aff" ranged inflicts=severe_pain
"""
EVENING = [
    "initiative X vs Y1",
    "brief X",
    "attack X vs Y1 rapid",
    "attack X vs Y1 with=punch",
    "feint Y1 vs X",
    "slam X vs Y2",
    "coord launch Y vs X jump",
    "set X -prone -stunned -unconscious",
    "start",
    "aim X vs Y1",
    "attack Y1 vs X with=gun at=vitals mod=4 acrobatic defend=dodge",
    "first_aid X on X",
    "tire X 8",
    "coord overwhelm Y vs X at=groin,skull mod=9",
    "attack Y2 vs X with=ray",
    "hurt X 22",
    "turn X",
    "move X",
    "next",
]


def brought_in(fighter):
    return f"load it embedded={pack([Sheet.of('gurps', fighter, [])])}"


def evening_of(fighter):
    fight, seen = played(f"{CAST}remove X\n{brought_in(fighter)}"), []
    for text in EVENING:
        if not (text == "turn X" and {"dead", "unconscious"} & set(fight.state["fighters"]["X"]["conditions"])):
            outcome = fight.do(f"{text} !")
            seen.append((text, outcome.text, outcome.rolls, outcome.state))
    return seen, fight.do("show X").result


def raise_base(fighter, key, amount):
    """With whatever follows from it by the rules."""
    following = {
        "hp": ["max_hp"],
        "fp": ["max_fp"],
        "speed": ["move", "dodge"],
        "dx": ["jumping", "acrobatics", "judo", "brawling", "sumo_wrestling", "wrestling"],
        "iq": ["leadership", "first_aid", "tactics"],
    }
    for name in [key, *following.get(key, [])]:
        was = getattr(fighter, name)
        setattr(fighter, name, True if was is False else was + amount)
    if key == "dx":
        fighter.weapons[0].skill += amount
    if key == "encumbrance":
        fighter.dodge -= amount
    if key in ("combat_reflexes", "ets"):
        fighter.dodge, fighter.weapons[0].parry = fighter.dodge + 1, fighter.weapons[0].parry + 1


@pytest.mark.parametrize("key", [key for key in KEYS if key.name != "tolerance"], ids=lambda key: key.name)
def test_an_effect_on_any_score_plays_as_if_the_score_were_higher(key):
    amount = 1 if key.kind is kinds.SWITCH else 2
    higher, helped = (played(CAST)._engine.now().moment.copy().fighters["X"] for _ in range(2))
    raise_base(higher, key.name, amount)
    higher.effects, helped.effects = [Effect("charm")], [Effect("charm", {key.name: amount})]
    assert evening_of(helped) == evening_of(higher)


def test_an_effect_can_give_dr_and_why_names_each_source():
    warded = Fighter(name="Cy", effects=[Effect("stoneskin", {"dr": 3}), Effect("haste", {"dodge": 1, "speed": 1})])
    duel(
        brought_in(warded),
        "attack Ada vs Cy Ada.hit=9 Cy.dodge=12 Ada.damage=5 #? result.injury 3",
        "why #? says needs 10 (Dodge 8, haste +1, Basic Speed +1)",
    )


@pytest.mark.parametrize(
    ("text", "die", "needed"),
    [
        (f"{SWING} defend=none knockback=1 injury=0", "Bo.footing", 7),
        (f"{SWING} defend=dodge acrobatic", "Bo.acrobatics", 1),
        ("slam Ada vs Bo speed=10 defend=none Ada.hit=9 Ada.damage=3 Bo.damage=3", "Bo.footing", 7),
        ("feint Ada vs Bo", "Bo.feint", 9),
        (f'{SWING} defend=none damage="IQ aff"', "Bo.resist", 7),
        (f'{SWING} defend=none damage="HT aff"', "Bo.resist", 10),
    ],
)
def test_on_a_roll_that_is_forced_on_him_effects_count_and_shock_does_not(text, die, needed):
    assert needs(duel("effect Bo drunk mod=-3\nset Bo shock=-2").do(text), die) == [needed]


def test_blindness_spoils_attacks_but_not_balance():
    duel(
        'weapon Ada gun damage="HT aff" inflicts=blind',
        "attack Ada vs Bo with=gun defend=none Ada.hit=9 Bo.resist=12",
        f"{SWING} defend=none knockback=1 injury=0 Bo.footing=9 #? needs Bo.footing 10",
        "attack Bo vs Ada mod=5 Bo.hit=9 #? needs Bo.hit 7",
    )


def test_a_feint_has_the_modifiers_of_a_melee_attack():
    duel('weapon Ada sword talent=2\nset Ada crippled="right arm" +kneeling', "feint Ada vs Bo #? needs Ada.feint 10")


@pytest.mark.parametrize(
    ("effect", "needed"),
    [(Effect("strained arm"), 10), (Effect("cramp", imposes=["numb right arm"]), 6)],
    ids=["a label", "a condition"],
)
def test_an_effects_name_is_no_rule(effect, needed):
    fight = duel(brought_in(Fighter(name="Cy", effects=[effect])), 'weapon Cy axe damage="1d cut"')
    assert needs(fight.do("attack Cy vs Bo"), "Cy.hit") == [needed]


@pytest.mark.parametrize(("name", "needed"), [("strained arm", 10), ("numb right arm", 10), ("right arm", 14)])
def test_the_effect_command_turns_the_critical_tables_names_into_conditions(name, needed):
    duel(f'effect Ada "{name}"', f"attack Ada vs Bo Ada.hit=15 #? needs Ada.hit {needed}")


def bonus(attribute, amount):
    return {"type": "attribute_bonus", "attribute": attribute, "amount": amount}


@pytest.fixture
def shifter(tmp_path):
    bulk = trait("Bulk", features=[bonus("st", 4), bonus("basic_speed", 1), bonus("parry", 1), bonus("fp", 2)])
    bear = container("Bear", bulk, trait("High Pain Threshold"), trait("Injury Tolerance (Unliving)"))
    document = sheet(
        alternatives("Forms", bear, trait("Flight")), equipment=[item("Sword", line(calc={"parry": "10"}))]
    )
    (tmp_path / "wren.gcs").write_text(json.dumps(document))
    return play("system gurps", f'load "{tmp_path / "wren.gcs"}"')


def shown(fight: Fight):
    card = fight.do("show Wren").result
    return card["stats"] | {"parry": next(one["parry"] for one in card["weapons"] if one["name"] == "Sword")}


def test_switching_a_power_changes_no_base_score(shifter):
    def bases():
        wren = stored.decode(stored.encode(shifter._engine.now().moment.state.fighters["Wren"]))
        return {name: value for name, value in wren.items() if name in SCORES or name == "weapons"}

    before, on = bases(), shown(shifter)
    shifter.do("switch Wren Flight")
    lost = {key: on[key] - value for key, value in shown(shifter).items() if key != "tolerance" and value != on[key]}
    assert lost == {"st": 4, "hp": 4, "fp": 2, "speed": 1, "move": 1, "dodge": 1, "parry": 1, "high_pain_threshold": 1}
    assert bases() == before and (on["tolerance"], shown(shifter)["tolerance"]) == ("unliving", "none")


@pytest.mark.parametrize(
    ("text", "key", "on", "off"),
    [
        ("set Wren st=20", "st", 20, 16),
        ("set Wren speed=7.5", "speed", 7.5, 6.5),
        ("set Wren dodge=12", "dodge", 12, 11),
        ("set Wren max_hp=3", "hp", 3, 3),
        ("set Wren max_fp=2", "fp", 2, 2),
        ("set Wren max_fp=0", "fp", 0, 0),
        ("set Wren -high_pain_threshold", "high_pain_threshold", False, False),
        ("set Wren tolerance=none", "tolerance", "none", "none"),
        ("weapon Wren Sword parry=13", "parry", 13, 12),
    ],
)
def test_a_correction_gives_the_score_as_it_stands_and_changes_no_other(shifter, text, key, on, off):
    before, vitals = shown(shifter), shifter.state["fighters"]["Wren"]
    shifter.do(text)
    assert shown(shifter) == before | {key: on} and shifter.state["fighters"]["Wren"] == vitals
    shifter.do("switch Wren Flight")
    assert shown(shifter)[key] == off


@pytest.mark.parametrize(
    ("change", "dodge", "parry"),
    [
        ("set Bo encumbrance=2", 7, 10),
        ("set Bo encumbrance=2 dodge=8", 8, 10),
        ("effect Bo laden encumbrance=2", 7, 10),
        ("effect Bo alert combat_reflexes", 10, 11),
        ("set Bo combat_reflexes\neffect Bo alert combat_reflexes", 9, 10),
    ],
)
def test_final_defences_follow_a_new_load_and_combat_reflexes_from_an_effect(change, dodge, parry):
    setup = f'system gurps\nadd Ash\nadd Bo dodge=9\nweapon Bo sword damage="1d cut" parry=10\n{change}'
    for defence, wanted in (("dodge", dodge), ("parry", parry)):
        outcome = played(setup).do(f"attack Ash vs Bo defend={defence} Ash.hit=9")
        assert needs(outcome, f"Bo.{defence}") == [wanted]
