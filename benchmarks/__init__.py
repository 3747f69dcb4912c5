"""Speed and memory against the targets in docs/contributor/speed.md. Run `make bench`."""
