"""What games with the six orthodox pieces share, whatever the shape of their board."""
