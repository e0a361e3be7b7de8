"""The one play screen, which shows any `Mode`, and its parts."""
