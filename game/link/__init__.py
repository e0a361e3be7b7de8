"""LAN play, with no pygame. Imported only when a player asks for it; docs/lan.md describes it."""
