"""What a GM prints."""
