"""The expert: values every choice by the chance of winning. Only this package and `training` need NumPy.

Here a rank runs from 0 (ace) to 12, and a seat is named by its place: 0 is the dealer's left and the last is
the dealer. Sides are numbered so that the last one has the crib. See docs/computer.md.
"""
