"""The pages that show how a battle will go."""
