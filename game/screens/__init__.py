"""The screens. `shell` keeps their stack, and each folder holds those for one purpose.

A screen turns input into calls on a display-free object, and describes its widgets afresh
whenever something changes.
"""
