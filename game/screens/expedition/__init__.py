"""The Expedition's screens: the start, the map with its paths and its end card, and the offers."""
