"""Quiet music: each world's tune, the sound of one bar of it, and the player that joins bars."""
