"""A whole campaign as one file. `docs/export-and-backups.md` describes it."""
