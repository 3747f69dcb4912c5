"""The figures from many battles, in words and tables."""
