"""The computer player, with no pygame. docs/computer.md describes it."""
