"""Maps: a picture, its pins, the fog over it, and where the party is.

- Each pin, stroke and blot is a document, so any one can be undone alone and two GMs can draw at once.
- Strokes add up to a grid of 1,024 cells a side, in `fog`. `app.exchange.maps` cuts the players' picture by that grid.
- A map is stored with its own pixels, or else as a JPEG, whose loss stays within a block that can be hidden whole.
- A handout names a map's stand-in, which is served under the fog, and never its picture.
- A new version's drawing replaces a map's only if no fog or blot is drawn on it, or if the GM chooses.
- `static/js/maps` and Leaflet are fetched when a map comes into sight. They draw the view that the region `maps` holds.
"""
