"""The rules. Pure: no I/O, clock, database, web or randomness of their own."""
