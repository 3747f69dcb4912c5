"""What every page uses: session state, bound widgets, safe output and budgeted work."""
