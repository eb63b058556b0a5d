"""A whole campaign as one file. `docs/file-formats.md` describes it."""
