"""Steps: what a Power, an item, a card or a phrase of an adventure does. Each runs an action that exists already."""
