"""The rules and the commands, a page at a time."""

from bot.delivery.ids import ButtonId
from bot.delivery.screen import Block, Button, Buttons, Picture, Screen
from bot.home.ui.home import HOME
from bot.pictures import Row, cards_picture
from bot.rules import parse_cards, score_hand
from bot.rules.cards import spell
from bot.runtime.text import lines
from bot.tables.model import Table
from bot.tables.ui import terms
from bot.tables.ui.calls import spoken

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
## Options
After `/cribbage start`:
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
`skunks`, `first_crib`: house rules"""

_COMMANDS = """\
## Commands
`/cribbage start` a game
{find}\
`/cribbage hand`: your cards
`/cribbage games`: all yours
`/cribbage review` a game
`/cribbage learn` to play
`/cribbage daily` puzzles
`/cribbage solitaire`
`/cribbage practice` drills
`/cribbage score` any hand
`/cribbage advise` on cards
`/cribbage event`: club nights
`/cribbage report` a result
`/cribbage leaderboard`
`/cribbage stats`"""

_MORE = """\
## More commands
`/cribbage board`: the table
`/cribbage resign` a game
`/cribbage export` a record
`/cribbage settings`
`/cribbage forget-me`: erase your data
-# To type a move, and not tap it:
`/cribbage deal`
`/cribbage discard`
`/cribbage play`
`/cribbage show`"""

_EXAMPLE = "7c 7d 8h 9s kd"
# By the number in their buttons. Any other number, as on an old **Start**, leads home.
_PAGES = {
    0: ("Basics", _BASICS),
    1: ("Pegging", _PLAY),
    2: ("Counting", _SHOW),
    3: ("Commands", _COMMANDS),
    6: ("More", _MORE),
    5: ("Options", _OPTIONS),
}


def has_page(page: int) -> bool:
    return page in _PAGES


def guide_screen(page: int, *, open_club: bool = False) -> Screen:
    tabs = [
        Button(title, ButtonId("help", arg=number), disabled=number == page)
        for number, (title, _) in _PAGES.items()
    ]
    text = _PAGES[page][1]
    if text is _COMMANDS:
        text = text.format(find="`/cribbage find` an opponent\n" if open_club else "")
    example = _example() if text is _SHOW else ()
    rows = (Buttons(*tabs[:2]), Buttons(*tabs[2:4]), Buttons(HOME, *tabs[4:]))
    return Screen(text, *example, *rows, secret=True)


def _example() -> tuple[Block, ...]:
    *hand, starter = parse_cards(_EXAMPLE)
    score = score_hand(hand, starter)
    picture = cards_picture((Row("For example", tuple(hand), starter, str(score.total)),))
    alt = f"For example, {spell(hand)} with {starter} is worth {score.total}"
    return Picture(picture, alt), f"-# {spoken(score).capitalize()}."


def rules_screen(table: Table) -> Screen:
    """The rules for a table: whatever differs there, or else the guide to the ordinary game."""
    if table.rules.target == 121 and not terms.of_table(table):
        return guide_screen(0)
    return Screen(
        lines(f"### The rules of game {table.id}", terms.offered(table)),
        "All else is as in the ordinary game.",
        Buttons(Button("The ordinary rules", ButtonId("help"))),
        secret=True,
    )
