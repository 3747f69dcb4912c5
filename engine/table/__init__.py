"""A battle played by people: a scenario, a seed and a list of moves, replayed through the engine."""
