"""Odds and simulation, held to plain play on scenes drawn from every declared verb and key."""

import pytest

from onmark.fight.language import language_of
from onmark.game.forecast import forecast
from onmark.hero.commands.attacking import targets_of
from onmark.hero.game import GAME
from onmark.hero.model.characteristics import SCORES
from onmark.hero.model.maneuvers import standard_attacks
from onmark.hero.odds import attacks
from onmark.hero.rules.attack import path
from onmark.language.tokens import split

from helpers.against_play import check_odds, check_simulation
from helpers.declared import Scene, declared, is_tried, scene_with
from helpers.hero import state_in
from helpers.support import played

CAST = """
add A side=team dex=14 ocv=6 str=8 teamwork_skill=12 together="1 week"
weapon A jab damage=1d6+3
maneuver A parry does=block ocv=2
maneuver A slip does=escape dc=1
maneuver A duck does=dodge dcv=4
add B side=team dex=13 ocv=5 str=5 teamwork_skill=11 combat_levels=2
weapon B pin damage=1 killing ranged multiplier=1
add C side=team dex=13 ocv=4 str=5
weapon C tap damage=3
add T side=foes dex=8 str=5 con=5 dcv=5 ocv=5 pd=1 stun=11 body=2
weapon T club damage=1d6
multipower A winds reserve=20
power A glow ed=1 multipower=winds points=5
"""
HOLDING = "start\nhold A\nhold B"
OPENINGS = [
    f"system hero4{CAST}",
    f"system hero5{CAST}",
    f"system hero6{CAST}",
    f"system hero4{CAST}weapon A jab knockback=4\nweapon C tap damage=1d6 knockback=3\n{HOLDING}",
    f"system hero6{CAST}set team dex=14\nset T stun=6\nstart",
    f"system hero5{CAST}weapon B pin damage=3\ndodge T",
    f"system hero6{CAST}block T\npower T mail rpd=2 activation=11\nset C +stunned",
    f"system hero6{CAST}attack A vs T maneuver=grab mod=30\nset A +prone\nset C body=-1",
    f"""system hero5{CAST}set T str=60
        attack T vs A maneuver=disarm mod=30
        set T str=5
        attack T vs A maneuver=grab mod=30""",
    f"""system hero5{CAST}weapon A gust damage=2d6 multipower=winds points=20
        power A vigour str=5 ocv=2 multipower=winds points=10
        levels A style count=2
        set A +prone""",
    f"""system hero6{CAST}option hit_locations=on
        pool A chi 9
        pool T chi 9
        effect T N keep
        effect A N keep
        weapon A jab charges=3 clips=1
        weapon A dream does=illusion damage=40 end=0
        weapon A grip does=telekinesis str=5
        weapon T wall does=barrier pd=0 body=1
        power A sponge absorbs=pd into=str limit=2
        attack A vs T mod=30
        attack A vs T with=dream level=10 mod=30
        attack T vs T with=wall
        set A +controlled""",
    f"""system hero5{CAST}weapon A jab does=drain of=dex
        weapon B pin does=entangle damage=1d6 -killing
        weapon C tap does=flash
        power T mail rpd=2 covers=9-13""",
    f"""system hero6{CAST}option collateral=map
        map 9x9
        place A hex=C4
        place B hex=D3
        place C hex=H2
        place T hex=D4
        add Clerk bystander
        place Clerk hex=B5
        object fire hex=D5 defense=1 body=2 value=40 low
        terrain drop hex=F5 depth=2
        set A flight=12
        weapon A jab ranged size=2""",
    f"""system hero5{CAST}map 9x9
        place A hex=C4
        place B hex=G7
        place T hex=D4
        object fire hex=E7 body=1
        weapon A jab knockback=4
        maneuver A dash moving velocity=3
        power A sponge absorbs=pd into=str limit=2
        power T sponge absorbs=pd into=str limit=2
        power B sponge absorbs=pd into=str limit=2
        set A +entangled""",
]
GROUPS = [("attack", ""), ("coord", ""), ("attack", "defend"), ("coord", "defend"), ("attack", "maneuver")]


@pytest.fixture
def play(monkeypatch):
    """Plays a line as the fight does. What its attacks do is read off the target, each time that hits land."""
    landings, land = [], path.land

    def watched(state, table, target, hits):
        stun, body, dead = target.stun, target.body, target.dead
        land(state, table, target, hits)
        if hits:
            lost = {"stun": stun - target.stun, "body": body - target.body}
            fate = {"down": target.stun <= 0 < stun, "dead": target.dead and not dead, "was_dead": dead}
            landings.append({**lost, **fate, "hits": hits, "stunned": table.result.get("stunned", False)})

    monkeypatch.setattr(path, "land", watched)
    monkeypatch.setattr(attacks, "forecast", lambda state, line, most: forecast(state, line, most=min(most, 500)))

    def play_line(state, table, line):
        landings.clear()
        table.result = {}
        if line.command.verb in ("attack", "coord", "throw"):
            return attacked(state, table, line, landings)
        line.command.run(state, table, line)
        return table.result

    return play_line


def attacked(state, table, line, landings):
    targets = targets_of(state, line)
    if "hex" in line:
        side = state.fighters[line["attackers"][0]].side
        targets = [one for one in state.fighters.values() if one.side != side and not one.bystander]
    standing = [target for target in targets if not target.out]
    living = [target for target in targets if not target.dead]
    earlier = [fighter.windup for fighter in state.fighters.values()]
    told, tell = [], table.tell
    table.tell = lambda wording, **facts: told.append(wording)
    line.command.run(state, table, line)
    table.tell = tell
    found = {
        **table.result,
        "coordinated": any("strike together" in wording for wording in told),
        "drop": any(target.stun <= 0 for target in standing),
        "dead": any(target.dead for target in living),
    }
    ours = list(landings)
    winding = [one for one in state.fighters.values() if not any(one.windup is old for old in [None, *earlier])]
    if winding:
        GAME.settle(state, table)
        while any(fighter.windup for fighter in winding):
            GAME.end_turn(state, table)
            GAME.settle(state, table)
    for later in landings[len(ours) :]:
        if (hit := later["hits"][0]).attack.attacker in winding:
            ours.append(later)
            found["knockback"] += (hit.knockback or 0) * state.hex
            found["drop"] |= later["down"] and hit.target in standing and (found["dead"] or not later["was_dead"])
            found["dead"] |= later["dead"] and hit.target in living
    others = [one for one in state.fighters.values() if one not in targets] if state.map else []
    ours = [one for one in ours if one["hits"][0].target not in others or one["hits"][0].attack.weapon.helps]
    hits = [hit for landing in ours for hit in landing["hits"]]
    return found | {
        "hit": any(not (hit.stopped and hit.landing.screens) for hit in hits),
        "stun": sum(landing["stun"] for landing in ours),
        "body": sum(landing["body"] for landing in ours),
        "stunned": any(landing["stunned"] for landing in ours),
        "knocked_down": any(hit.knockback is not None or hit.attack.maneuver.falls for hit in hits),
    }


# test_scores.py shows that an effect on any score does all that the base score does, which `set` covers here.
KEYS = [(verb, key) for verb, key in declared("hero6") if not (verb in ("effect", "add") and key in SCORES)]


@pytest.mark.parametrize(("verb", "key"), [one for one in KEYS if is_tried("hero6", *one)])
def test_every_declared_key(verb, key, play):
    scene = scene_with(OPENINGS, verb, key)
    check_odds(scene, play)
    if language_of("hero6").commands[verb].role == "setup":  # only then is the key in the fight that is simulated
        check_simulation(scene)


@pytest.mark.parametrize("seed", range(1, 4))
@pytest.mark.parametrize(("verb", "key"), GROUPS)
def test_plain_attacks(verb, key, seed, play):
    check_odds(scene_with(OPENINGS, verb, key, seed), play)


def typed(script, text):
    state = state_in(played(script))
    return Scene(script.splitlines(), state, language_of(state.system).parse(split(text), state))


@pytest.mark.parametrize("maneuver", standard_attacks(6))
def test_every_maneuver_by_two_on_a_target_whom_one_may_fell(maneuver, play):
    script = f"system hero6{CAST}option knockback=off\nset team dex=14 str=1\nset T stun=2 rec=0\nstart"
    check_odds(typed(script, f"attack C A vs T maneuver={maneuver} velocity=2 !"), play)


@pytest.mark.parametrize("marked", ["T", "C"])
@pytest.mark.parametrize("condition", GAME.condition_names)
def test_every_condition_on_a_forced_line(condition, marked, play):
    check_odds(typed(f"system hero5{CAST}start\nset {marked} +{condition}", "attack C B vs T !"), play)


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("", "attack B vs T multiple=3 mod=4"),
        ("block T\nweapon A jab damage=4", "attack A vs T multiple=2 mod=2"),
        ("set T stun=3\nweapon C tap activation=12", "attack C B vs T multiple=3,2 mod=5"),
        ("power T mail pd=2 rpd=2 covers=9-13", "attack B C vs T"),
        ("option hit_locations=on", "coord B C vs T at=high_shot mod=3"),
        ("", "attack B vs T damage_levels=2"),
        ("set T takes_no_stun body=3 pd=0", "attack A B vs T"),
    ],
)
def test_multiple_attacks_locations_and_levels_need_no_playing_out(setup, line, play, monkeypatch):
    monkeypatch.delattr(attacks, "_played_out")
    check_odds(typed(f"system hero4{CAST}option knockback=off\n{setup}", line), play)
