"""`/cribbage help`: the game and the commands, for someone who has never played."""

from discord import ButtonStyle

from bot.rules import parse_cards, score_hand
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.screen import Block, Button, Buttons, Picture, Screen
from bot.ui.pictures import Row, cards_picture
from bot.ui.screens.calls import breakdown

_BASICS = """\
## Cribbage in a minute
Make combinations of cards to score. **First to 121 wins.** Each hand has three parts:
1. **Discard.** You get 6 cards and give 2 to the **crib**, an extra hand for the dealer. \
(Three or four players get 5 and give 1.) Then a shared card, the **starter**, is turned up.
2. **The play.** Take turns laying cards. Their values add up to the **count**, which may not pass 31.
3. **The show.** Your four cards and the starter are counted. The dealer also counts the crib.

An ace is 1, and a jack, queen or king is 10.

**Try it:** `/cribbage start computer:easy`. Your cards come by DM, and behind **My cards**. \
Tap them to play. I do all the counting, and **Hint** suggests a move."""

_PLAY = """\
## Pegging in the play
The card that you lay scores if it makes:
- a count of **15** or **31**: 2
- a **pair** with the card before: 2. A third of the rank is 6, and a fourth 12
- a **run** with the cards just before, in any order, like 7 9 8: 1 a card

If every card you hold would pass 31, that is a **go** and you are skipped. When nobody can play, \
the last card laid scores **1** and the count starts again from 0.

A jack as the starter gives the dealer 2, **for his heels**.
-# Tip: do not leave the count on 5 or 21. Sixteen cards are worth 10."""

_SHOW = """\
## Counting a hand
Use your four cards and the starter:
- **Fifteens:** 2 for each set that adds to 15
- **Runs:** 1 a card for 3 or more in a row. The ace is low
- **Pairs:** 2 for each pair
- **Flush:** 4 if your four share a suit, 5 with the starter. A crib needs all five
- **His nob:** 1 for the jack of the starter's suit

The dealer counts last, and the game ends the instant someone reaches 121. \
A loser on 90 or less is **skunked**."""

_COMMANDS = """\
## Commands
Each begins with `/cribbage`.
### At a table
`start` open or join a table
`hand` see your cards
`board` bring the table down
`resign` give up, or leave a lobby
`settings` DMs on or off
-# Instead of tapping, you can type `deal`, `discard`, `play` and `show`.
### Options of `start`
`opponent` challenge someone
`computer` play me, now
`pace` live, or a day a turn
`counting` count for yourself
`variant` five-card
`best_of` a match
-# Live games remind you after 2 minutes. In muggins, opponents take the points that you miss.
### On your own
`daily` today's Cribbage Square
`solitaire` a practice square
`score` count any hand
`advise` rank the discards
`review` go over your last game
### Records
`leaderboard` and `stats`
`export` a game, card by card
`forget-me` erase your data
-# A lobby's **seal** fixes every deal before the game starts, and the exported record proves it."""

_EXAMPLE = "7c 7d 8h 9s kd"
_PAGES = {"Basics": _BASICS, "Play": _PLAY, "Show": _SHOW, "Commands": _COMMANDS}


def help_screen(page: int) -> Screen:
    text = list(_PAGES.values())[page % len(_PAGES)]
    tabs = (
        Button(
            title,
            ButtonId("help", arg=number),
            ButtonStyle.primary if number == page else ButtonStyle.secondary,
        )
        for number, title in enumerate(_PAGES)
    )
    return Screen(text, *(_example() if text is _SHOW else ()), Buttons(*tabs), secret=True)


def _example() -> tuple[Block, ...]:
    *hand, starter = parse_cards(_EXAMPLE)
    score = score_hand(hand, starter)
    picture = cards_picture((Row("For example", tuple(hand), starter, str(score.total)),))
    return Picture(picture, f"A hand worth {score.total}"), "\n".join(breakdown(score))
