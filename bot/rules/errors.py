"""What the rules refuse. Each message is written for the player who made the mistake, and only for them."""


class RuleError(ValueError):
    """Anything that the rules refuse."""


class UnreadableCards(RuleError):
    """The text does not name cards."""


class AmbiguousCard(RuleError):
    """A bare rank fits more than one card."""


class WrongCards(RuleError):
    """Too many cards, too few, or one of them twice."""


class IllegalMove(RuleError):
    """A move that the position does not allow."""


class NotYourCard(IllegalMove):
    """The player does not hold the card."""


class NotYourTurn(IllegalMove):
    """The table waits for someone else."""


class OverThirtyOne(IllegalMove):
    """The card would take the count past 31."""


class WrongPhase(IllegalMove):
    """The move belongs to another part of the hand."""


class BadOptions(RuleError):
    """The options describe no game that we play."""


class BadRecord(RuleError):
    """A game record that is malformed or illegal."""
