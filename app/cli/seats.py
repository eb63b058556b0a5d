"""Seats, for whoever runs the server."""

import typer

commands = typer.Typer()
