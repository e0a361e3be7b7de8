"""An event's screens: setting one up, the organiser's wall of boards, and a player's lobby."""
