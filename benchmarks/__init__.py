"""Speed and memory against the targets in docs/speed.md. Run `make bench`."""
