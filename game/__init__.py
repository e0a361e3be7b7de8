"""The Chess Without Borders client. Nothing here is public but the `cwb` commands."""

__version__ = "0.3.0"
