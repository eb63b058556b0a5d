"""The GM's books and notes, playing from their text, and the copies of it that players hold.

- A section has an id for life. `pairing` says which section of a new text is which of the old, for an edit and a new
  version alike. Earlier titles stay as aliases, so no link is ever rewritten.
- A name means its own book's, and then the campaign's: see `cast` for foes and tables, and `links` for places.
- The GM's layer is fields of `Section`. A `Book` remembers a fingerprint of each thing that its last file had, and
  `files.new_versions` merges by those.
- A book's preview is put right by the actions of `arranging`, which `files.fixes` runs inside `import`.
- `copies` makes a handout for the preview and the action alike, and the preview's `seen` refuses one that has changed.
- Indexes come from `Table.worked_out`, which keeps them until a document of their kinds changes.
"""
