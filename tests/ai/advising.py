from bot.ai import rank_options
from bot.ai.protocol import discard_view
from bot.rules import Rules


def advise(cards, own_crib, my_score=0, their_score=0, rules=None):
    """Every discard, ranked. Without `rules`, six cards mean two players and five mean three."""
    rules = rules or Rules(players=2 if len(cards) == 6 else 3)
    scores, dealer = (my_score, *[their_score] * (rules.sides - 1)), 0 if own_crib else rules.players - 1
    return rank_options(discard_view(rules, tuple(sorted(cards)), 0, dealer, scores))
