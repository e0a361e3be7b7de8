"""Widgets, themes, text, sound, settings and input devices. Nothing here is about chess."""
