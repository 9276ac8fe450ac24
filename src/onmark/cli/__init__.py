"""The command line."""

import json
import sys


def main() -> None:
    from onmark.core.errors import Refused
    from onmark.fight.desk import Desk
    from onmark.fight.outcome import refusal_json

    desk = Desk(seed=1)
    for line in open(sys.argv[2]):
        try:
            print(json.dumps(desk.do(line).json()))
        except Refused as error:
            print(json.dumps(refusal_json(error, desk.now())))
