"""`python -m bot`, the same as `cribbage-bot`."""

import sys

from bot.cli import main

sys.exit(main())
