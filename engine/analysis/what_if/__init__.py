"""A GM's questions: what a change to the scenario would do, and which change gives the battle that is wanted."""
