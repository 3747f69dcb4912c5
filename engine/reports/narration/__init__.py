"""One battle in words: the literal log, and the tale to read aloud."""
