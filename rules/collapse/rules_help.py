"""The rules of Collapse as the in-game help tells them."""

from rules.rule_set import HelpTopic

HELP: tuple[HelpTopic, ...] = ()
