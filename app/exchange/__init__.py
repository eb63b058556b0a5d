"""Data in and out: exports, imports, spreadsheets and other tools’ files."""
