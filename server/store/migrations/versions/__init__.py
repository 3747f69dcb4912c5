"""One file for each change to the schema, named for its number."""
