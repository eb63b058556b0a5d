"""The database: rows and transactions. It knows nothing of the rules."""
