"""The home screen, from which every everyday job is a few taps away."""
