"""Tableside: a web companion for tabletop role-playing groups."""

import gc

# Most objects here live long. At Python's usual pace, collecting takes a third of a busy server's time, and a fifth of
# the time that any of our processes takes to start. The threshold is above what a hundred actions hold at once, since
# a collection that those set off finds nothing.
gc.set_threshold(50_000, 20, 10)
