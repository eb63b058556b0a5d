"""What the party knows. A journal card is a handout with a kind, the players' notes, and a tie to the GM's section.

- A card's text is what all its holders were told. The rest is in handouts `about` it.
- `views.journal_of` drops what a seat does not hold, before anything is listed, counted or linked.
- A line of the log names a handout by a `Reference`, and each reader gets its title only while they hold it.
"""
