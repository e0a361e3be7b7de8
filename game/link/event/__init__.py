"""A club's event on the LAN.

An `Organiser` owns the `Event`. Its `Reception` talks to each window's `Participant`, and its
`Referee` starts the games and weighs the logs. The games are ordinary ones between a host and a
guest, which a participant keeps as its `OwnGame`.
"""
