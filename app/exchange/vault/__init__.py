"""One seat's journal as a zip of linked Markdown and pictures, which opens as a vault in Obsidian."""

from app.exchange.vault.packing import download_journal

__all__ = ["download_journal"]
