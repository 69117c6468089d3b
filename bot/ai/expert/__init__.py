"""The expert: values every choice by the chance of winning. Only this package and `training` need NumPy.

Here a rank runs from 0 (ace) to 12, and a seat is named by its place: 0 is the dealer's left and the last is
the dealer. A place is on side `place % sides`, so the last side has the crib. See docs/computer.md.
"""
