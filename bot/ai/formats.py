"""What a format means to a computer player."""

from bot.rules import Rules, Variant


def point_sign(rules: Rules) -> int:
    """1 where scoring helps a side, and -1 where the first side out loses."""
    return -1 if rules.definition.first_out_loses else 1


def is_searched(rules: Rules) -> bool:
    """Whether the expert searches this format. Only the standard game for two is; the rest are estimated."""
    return rules.variant is Variant.STANDARD and rules.players == 2
