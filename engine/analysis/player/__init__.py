"""A player's questions: what each engagement risks, which plan is best, and which gambits are worth taking."""
