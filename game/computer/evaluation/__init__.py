"""What positions are worth: one evaluation for each rule set, listed in `catalogue`."""
