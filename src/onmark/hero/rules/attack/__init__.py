"""An attack: declare, defence, to_hit, damage and knockback, which resolve puts in the order of play."""
