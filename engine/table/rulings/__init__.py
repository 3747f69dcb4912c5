"""What the GM can change by hand between turns."""
