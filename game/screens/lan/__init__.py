"""Hosting and joining a LAN game. These load the network libraries, so they are imported late."""
