"""Hit locations on a body that is not a human's."""

import json

import pytest

from helpers.duel import blow, duel

# In the order of a roll of 3d: its kind, its name, how many totals it takes, and the penalty to hit it.
GRIFFIN = [
    ("skull", "Skull", 2, -7),
    ("wing", "Wing", 2, -2),
    ("leg", "Right Foreleg", 1, -2),
    ("leg", "Left Foreleg", 1, -2),
    ("torso", "Torso", 4, 0),
    ("leg", "Right Hind Leg", 1, -2),
    ("leg", "Left Hind Leg", 1, -2),
    ("tail", "Tail", 4, -3),
]


@pytest.fixture
def griffin(tmp_path):
    scores = {"st": 24, "dx": 10, "iq": 5, "ht": 12, "hp": 24, "fp": 12, "basic_speed": 5.5, "basic_move": 5}
    locations = [
        {"id": kind, "choice_name": name, "table_name": name, "slots": slots, "hit_penalty": penalty}
        for kind, name, slots, penalty in GRIFFIN
    ]
    sheet = {
        "version": 5,
        "profile": {"name": "Griffin"},
        "settings": {"body_type": {"name": "Griffin", "roll": "3d", "locations": locations}},
        "attributes": [{"attr_id": name, "calc": {"value": value}} for name, value in scores.items()],
        "calc": {"swing": "4d+2", "thrust": "2d+1", "basic_lift": "115 lb", "move": [5] * 5, "dodge": [8] * 5},
    }
    path = tmp_path / "griffin.gcs"
    path.write_text(json.dumps(sheet))
    return f'load "{path}" side=b'


def test_it_has_its_own_locations_and_no_others(griffin):
    duel(griffin, "attack Ada vs Griffin at=tail #? needs Ada.hit 11")
    duel(griffin, "attack Ada vs Griffin at=groin #? refused location")


@pytest.mark.parametrize(("roll", "place"), [(5, "wing"), (8, "left foreleg"), (13, "right hind leg"), (18, "tail")])
def test_a_random_location_comes_from_its_own_table(griffin, roll, place):
    duel(griffin, f"{blow(2, target='Griffin')} at=random Ada.location={roll} #? says in the {place}")


@pytest.mark.parametrize(("location", "most"), [("leg", 7), ("wing", 13), ("tail", 9)])
def test_four_legs_cripple_sooner_and_wings_are_limbs_and_tails_extremities(griffin, location, most):
    duel(griffin, f"{blow(20, 'imp', 'Griffin')} at={location} #? result.injury {most}; Griffin is crippled")
