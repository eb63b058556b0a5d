"""The one write path: from a request to an entry on disk."""
