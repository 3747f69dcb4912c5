"""The two rule sets. They play battles, and hold no wording."""
