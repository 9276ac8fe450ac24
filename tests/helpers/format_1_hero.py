"""What the format 1 fixture's HERO powers must become, worked out on plain data."""


def with_powers_apart(data):
    """Format 1 added a power that was on into the scores. Now it is kept beside them."""
    if isinstance(data, list):
        return [with_powers_apart(one) for one in data]
    if not isinstance(data, dict):
        return data
    data = {key: with_powers_apart(one) for key, one in data.items()}
    for power in data.get("powers", []):
        if "gives" in power:
            power["changes"] = power.pop("gives")
            for score, amount in power["changes"].items() if power.get("on") else ():
                data[score] -= amount
                if not data[score]:  # a default is not stored
                    del data[score]
    return data
