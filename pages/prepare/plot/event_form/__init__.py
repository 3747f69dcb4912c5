"""The form for a scripted event, on the Plot page and at the table."""
