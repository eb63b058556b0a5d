"""Telling open streams that a campaign has changed."""
