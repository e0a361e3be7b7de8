"""The people who play on this computer. Each has a folder, which holds all that is theirs."""
