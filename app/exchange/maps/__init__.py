"""A map's picture: taking it in, and cutting it for players."""
