"""Dialogs that several screens open, and the parts that dialogs are built from."""
