"""The pages on which a battle is built."""
