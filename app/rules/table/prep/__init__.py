"""What the GM prepares: a bestiary, encounters, random tables and notes."""
