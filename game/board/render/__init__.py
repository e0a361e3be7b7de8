"""Drawing: tiles, backdrops, pieces, marks, routes and effects. It needs a shape, not a layout."""
