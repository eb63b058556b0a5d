"""Maps: a picture, its pins, the fog over it, and where the party is."""
