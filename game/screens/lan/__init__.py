"""The screens of LAN play. Imported only when a player asks for it."""
