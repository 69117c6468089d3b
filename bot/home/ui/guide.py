"""`/cribbage help`: the game and the commands, for someone who has never played."""

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.screen import Block, Button, Buttons, Picture, Screen
from bot.pictures import Row, cards_picture
from bot.rules import parse_cards, score_hand
from bot.rules.cards import spell
from bot.tables.ui.calls import spoken

_START = """\
## Play cribbage
**`/cribbage start`** is all that you need. It opens a table for anyone to join.

Your cards come by DM, and behind **My cards**. Tap them to play, and I do the counting.

New to the game? Read **Rules**, or just try `/cribbage start computer:beginner`, \
where **Hint** suggests a move."""

_BASICS = """\
## Cribbage in a minute
Make combinations of cards to score. **First to 121 wins.** Each hand has three parts:
1. **Discard.** You get 6 cards and give 2 to the **crib**, an extra hand for the dealer. \
Then a shared card, the **starter**, is turned up.
2. **The play.** Take turns laying cards. They add up to the **count**, which may not pass 31.
3. **The show.** Your four cards and the starter are counted. The dealer also counts the crib.
-# An ace is 1, and a jack, queen or king is 10. Three or four players get 5 cards and give 1."""

_PLAY = """\
## Pegging in the play
The card that you lay scores for:
- a count of **15** or **31**: 2
- a **pair** with the card before: 2. A third is 6, and a fourth 12
- a **run** with the cards before, in any order, like 7 9 8: 1 a card

If all your cards would pass 31, that is a **go**. When nobody can play, the last card scores **1** and the \
count starts again.
-# A jack as the starter gives the dealer 2, **for his heels**."""

_SHOW = """\
## Counting a hand
With the starter, score:
- **Fifteens:** 2 for each set
- **Runs** of 3 or more: 1 a card
- **Pairs:** 2 each
- **Flush:** 4, or 5 with the starter. A crib needs all five
- **His nob:** 1 for the jack of the starter's suit
-# The dealer counts last. A loser on 90 or less is **skunked**."""

_OPTIONS = """\
## Options of `start`
`opponent`, `partner`: ask someone
`computer`: play me, now
`players`: 2, 3 or 4
`teams`: pairs, or each alone
`target`: 121 or 61
`pace`: live, or a day a turn
`counting`: your own, or muggins
`variant`: five-card, lowball or captain's
`best_of`: a match
`hints`, `head_start`: for learners
`skunks`, `first_crib`: house rules
-# A lobby's **seal** fixes every deal beforehand, and the game's record proves it."""

_COMMANDS = """\
## After `/cribbage`
-# **At a table**
`start`, `hand`, `board`, `resign`
`games`: all of yours
`settings`: DMs and holidays
-# To type a move: `deal`, `discard`, `play`, `show`
-# **On your own**
`daily`, `solitaire`: puzzles
`practice`: drills
`score` or `advise`: on any hand
`review` or `export`: a game
-# **The club**
`event`: a night or knockout
`report`: a real-board game
`leaderboard`, `stats`: your progress
`forget-me`: erase your data"""

_EXAMPLE = "7c 7d 8h 9s kd"
# Buttons name a page by its position here, so new ones go last.
_PAGES = {
    "Rules": _BASICS,
    "Play": _PLAY,
    "Show": _SHOW,
    "Commands": _COMMANDS,
    "Start": _START,
    "Options": _OPTIONS,
}
FIRST_PAGE = list(_PAGES).index("Start")
_TABS = (("Start", "Options"), ("Rules", "Play", "Show"), ("Commands",))


def help_screen(page: int) -> Screen:
    titles = list(_PAGES)
    shown = titles[page % len(titles)]

    def tab(title: str) -> Button:
        style = ButtonStyle.primary if title == shown else ButtonStyle.secondary
        return Button(title, ButtonId("help", arg=titles.index(title)), style, disabled=title == shown)

    example = _example() if shown == "Show" else ()
    return Screen(_PAGES[shown], *example, *(Buttons(*map(tab, row)) for row in _TABS), secret=True)


def _example() -> tuple[Block, ...]:
    *hand, starter = parse_cards(_EXAMPLE)
    score = score_hand(hand, starter)
    picture = cards_picture((Row("For example", tuple(hand), starter, str(score.total)),))
    alt = f"For example, {spell(hand)} with {starter} is worth {score.total}"
    return Picture(picture, alt), f"-# {spoken(score).capitalize()}."
