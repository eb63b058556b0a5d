"""Tableside: a web companion for tabletop role-playing groups."""
