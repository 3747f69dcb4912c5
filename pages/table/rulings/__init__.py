"""The forms with which the GM changes a running battle."""
