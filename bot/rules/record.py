"""Writing a game as a record that people can keep and `replay` can check. See docs/records.md."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from bot.rules.cards import to_codes
from bot.rules.errors import WrongPhase
from bot.rules.events import Called, Claimed, Dealt, Discarded, Ended, Ending, Opened, Played, Shown
from bot.rules.game import Game
from bot.rules.options import Counting
from bot.rules.shuffle import Shoe, commitment

FORMAT = 1


def write_record(
    game: Game, shoe: Shoe | None = None, names: Sequence[str] = (), forfeited: Collection[int] = ()
) -> str:
    """The record of a finished game. It holds every hand and the seed, so it is not for a live one.

    `forfeited` are the sides that quit, which `result_of` needs to name the winner.
    """
    rules, ended = game.rules, game.events[-1]
    if not isinstance(ended, Ended):
        raise WrongPhase("A game has no record until it is over.")
    opened = next(event for event in game.events if isinstance(event, Opened))
    stopped = ended.ending is not Ending.PEGGED_OUT
    record: dict[str, Any] = {
        "format": FORMAT,
        "players": rules.players,
        "partners": rules.partners,
        "target": rules.target,
        "variant": rules.variant,
        "counting": rules.counting,
        "scores": opened.scores,
        "dealer": opened.dealer,
        "cuts": [to_codes(cut.cards) for cut in game.cuts],
    }
    if not rules.skunk_lines:
        record["skunks"] = False
    if rules.overclaim_penalty:
        record["overclaim_penalty"] = True
    if names:
        record["names"] = list(names)
    if shoe:
        record |= {"seal": commitment(shoe.seed), "seed": shoe.seed, "nonce": shoe.nonce}
    record["deals"] = _deals(game, with_shows=stopped or rules.counting is not Counting.AUTO)
    if stopped:
        record["ended"] = {"how": ended.ending, "winner": ended.winner}
    if forfeited:
        record["forfeited"] = sorted(forfeited)
    return json.dumps(record, indent=1, ensure_ascii=False) + "\n"


def _deals(game: Game, *, with_shows: bool) -> list[dict[str, Any]]:
    deals: list[dict[str, Any]] = []
    claim_open = False
    for event in game.events:
        match event:
            case Dealt(_, hands, crib_card, starter):
                deal: dict[str, Any] = {"hands": list(map(to_codes, hands)), "discards": [""] * len(hands)}
                if crib_card:
                    deal["crib_card"] = crib_card.code
                deal |= {"starter": starter.code, "plays": ""}
                shows: list[dict[str, Any]] = []
                deals.append(deal)
                if with_shows:
                    deal["shows"] = shows
            case Discarded(seat, cards):
                deal["discards"][seat] = to_codes(cards)
            case Played(card=card):
                deal["plays"] = f"{deal['plays']} {card.code}".strip()
            case Claimed(points=claim):
                shows.append({"claim": claim, "calls": []})
                claim_open = True
            case Called(seat, claim):
                shows[-1]["calls"].append({"seat": seat, "claim": claim})
            case Shown(claim=said):
                if not claim_open:
                    shows.append({"claim": said})
                claim_open = False
    return deals
