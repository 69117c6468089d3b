"""The subcommands of `cribbage-bot`, one a module."""
