"""Changed copies of a scenario, and what differs between two."""
