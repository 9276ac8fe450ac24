"""A small Foundry actor and a small GCA 5 file of our own."""


def keyed(*rows):
    return {f"{place:05}": row for place, row in enumerate(rows)}


def actor(key="system", items=(), **more):
    scores = {"ST": 12, "DX": "13", "IQ": 11, "HT": 12, "WILL": 12, "PER": 11}
    system = {
        "attributes": {name: {"import": score, "value": 10} for name, score in scores.items()},
        "HP": {"value": 3, "max": "14"},
        "FP": {"value": 12, "max": 12},
        "basicspeed": {"value": "6,25"},
        "basicmove": {"value": "6"},
        "thrust": "1d-1",
        "swing": "1d+2",
        "currentdodge": 5,
        "encumbrance": keyed({"level": 0, "dodge": "10"}, {"level": 1, "dodge": "9", "current": True}),
        "traits": {"sizemod": "+1"},
        "skills": keyed({"name": "All", "collapsed": keyed({"name": "Axe/Mace", "import": "14", "level": ""})}),
        "ads": keyed({"name": "Race", "contains": keyed({"name": "Hard to Kill (2)"}, {"name": "Combat Reflexes"})}),
        "melee": keyed({"name": "Staff", "import": "15", "level": "", "damage": "2d+2 (3) cr dkb", "parry": "12"}),
        "hitlocations": keyed(
            {"where": "Torso", "penalty": "0", "roll": "5-18", "import": "4", "dr": "0", "split": {"cr": 2}},
            {"where": "Skull", "penalty": -7, "roll": "3-4", "import": 2},
            {"where": "Groin", "penalty": -3, "roll": "-", "import": "1*"},
        ),
    }
    return {"name": "Zoë 鶴", "type": "character", "items": list(items), key: system | more}


def tags(**fields):
    return "".join(f"<{tag}>{text}</{tag}>" for tag, text in fields.items())


def gca_trait(name, key=0, **fields):
    return f'<trait idkey="{key}">{tags(name=name, **fields)}</trait>'


def mode(**fields):
    return tags(attackmode=tags(**fields))


def gca_character(name="Zoë 鶴", loadout="War", advantages="", natural=0):
    scores = {
        "ST": 12,
        "DX": 13,
        "IQ": 11,
        "HT": 12,
        "Basic Speed": "6,25",
        "Dodge": 10,
        "Hit Points": 14,
        "DR": natural,
    }
    punch = mode(name="Punch", chardamage="1d-2", chardamtype="cr", charskillscore=13, charreach="C", charparryscore=10)
    sense = gca_trait("Detect", attackmodes=mode(name="Perceive", chardamage="0d", charskillscore=12))
    shot = {"chardamage": "2d", "chardamtype": "pi", "chararmordivisor": 2, "charskillscore": 14, "characc": 2}
    gun = mode(**shot, charrangehalfdam=150, charrangemax=1900, charrof=3, charrcl=2)
    traits = tags(
        attributes="".join(gca_trait(key, score=score) for key, score in scores.items())
        + gca_trait("Punch", score=12, attackmodes=punch),
        advantages=gca_trait("Injury Tolerance", nameext="Unliving", level=1) + sense + advantages,
        skills=gca_trait("Leadership", level=12),
        equipment=gca_trait("Pistol", 7, attackmodes=gun),
    )

    def body(torso):
        return "".join(
            tags(bodyitem=tags(name=part, dr=dr)) for part, dr in (("Torso", torso), ("Skull", 2), ("Arms", 1))
        )

    war = tags(name="War", weight=40, shielddb=2, items='<item idkey="7"/>', body=body("12/5*"))
    loadouts = tags(loadout=war) + tags(loadout=tags(name="Town", weight=1, body=body(0)))
    return tags(character=tags(name=name, currentloadout=loadout, body=body(20), traits=traits, loadouts=loadouts))


def gca(*characters):
    return f'<?xml version="1.0" encoding="utf-8"?>\n<gca5 xmlns="gca5">\n{"".join(characters)}\n</gca5>'
