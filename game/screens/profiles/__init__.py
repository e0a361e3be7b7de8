"""The players of this computer: choosing one, and adding, changing and moving them."""
