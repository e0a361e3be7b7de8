"""LAN play: pairing, the encrypted connection, and the log of events that both sides agree on.

It runs on a thread of its own. A mode reads it through a `LanMatch` or a `WatchedMatch`.
"""
