"""Scripted events: what they can say, what they keep secret, and the slips that a GM is warned of."""
