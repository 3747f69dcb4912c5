"""Charts and parties as spreadsheets."""
