"""The log: its entries, who may read them, and how they are found."""
