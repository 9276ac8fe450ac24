"""Pin every result key that is not pinned yet, in tests/fixtures/results. A pin is a promise, so none is removed.

usage: pin_results.py [EVENINGS]     how many random evenings to look through besides the worked cases (10)
"""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from helpers.result_keys import GAMES, pins, pins_file, results, scripts


def shortened(script: list[str], verb: str, keys: dict[str, str]) -> list[str]:
    """Without the lines that the last one does not need in order to give those keys."""
    size = len(script) // 2
    while size:
        for start in reversed(range(1, len(script) - size, size)):
            shorter = script[:start] + script[start + size : -1] + script[-1:]
            *_, (last, found) = results(shorter)
            if last == verb and keys.items() <= found.items():
                script = shorter
        size //= 2
    return script


def main() -> None:
    for game in GAMES:
        kept = pins(game)
        known = {(pin["verb"], key) for pin in kept for key in pin["keys"]}
        for script in scripts(game, int(sys.argv[1]) if sys.argv[1:] else 10):
            for place, (verb, found) in enumerate(list(results(script)), 1):
                if new := {key: kind for key, kind in found.items() if (verb, key) not in known}:
                    known |= {(verb, key) for key in new}
                    kept.append({"verb": verb, "keys": new, "script": shortened(script[:place], verb, new)})
                    print(f"{game}: {verb} gives {', '.join(new)}")
        lines = [json.dumps(pin, ensure_ascii=False) for pin in sorted(kept, key=lambda pin: pin["verb"])]
        pins_file(game).parent.mkdir(exist_ok=True)
        pins_file(game).write_text("[\n" + ",\n".join(lines) + "\n]\n", "utf-8")


if __name__ == "__main__":
    main()
