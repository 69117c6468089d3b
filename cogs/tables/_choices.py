"""The options that `/cribbage start` and `/cribbage-admin settings` share."""

from typing import Literal

Players = Literal[2, 3, 4]
Target = Literal[121, 61]
Pace = Literal["live", "relaxed"]
Counting = Literal["auto", "manual", "muggins"]
Variant = Literal["standard", "five-card", "lowball", "captains"]
BestOf = Literal[1, 3, 5, 7]

SKUNKS = "False plays without skunks"
DESCRIPTIONS = {
    "players": "How many play",
    "teams": "With four players: two pairs (the default), or each alone",
    "target": "The winning score",
    "pace": "Live: play now. Relaxed: a day a turn",
    "counting": "Auto: the bot counts. Manual: you do. Muggins: opponents take what you miss",
    "variant": "Five-card: the old game, to 61. Lowball: first out loses. Captains: one against two",
    "best_of": "Play a match of this many games",
}
