"""Where a board is looked at from: over the disk, or at the table, and glides between places."""
