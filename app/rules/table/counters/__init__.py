"""Counters and clocks: a torch, a chase, a ritual, or someone's Health."""
