"""Tableside: a web companion for tabletop role-playing groups."""

import gc

# Most objects here live long. At Python's usual pace, collecting takes a third of a busy server's time, and a fifth of
# the time that any of our processes takes to start.
gc.set_threshold(20_000, 50, 10)
