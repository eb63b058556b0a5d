"""What a step is, how it is found in ordinary writing, and how a list of them is run.

A `PhraseRule` finds a phrase, and a `Verb` carries it out. `reading.PhraseReader` puts the finding together:
`dice.in_prose` marks the dice, so no rule knows notation, `mentions` drops what is only spoken of, and `stakes` ties
harm to its save. Foes, loot and money each have a module of phrases.
"""
