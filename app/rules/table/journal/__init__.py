"""What the party knows. A journal card is a handout with a kind, the players' notes, and a tie to the GM's section."""
