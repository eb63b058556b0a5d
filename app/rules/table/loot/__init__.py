"""Money, the party's stash, what lies in the scene, and buying."""
