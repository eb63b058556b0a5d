"""Keeping an open page up to date."""
