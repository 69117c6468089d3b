"""The coach's screens. All are private."""

from bot.ui.screens.coach.advice import advice_screen, hint_text
from bot.ui.screens.coach.review import review_screen

__all__ = ["advice_screen", "hint_text", "review_screen"]
