"""What the player is pointing at and choosing, and what the boards and the advice show of it."""
