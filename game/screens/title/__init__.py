"""The first screen: the menu, and the animation beside it."""
