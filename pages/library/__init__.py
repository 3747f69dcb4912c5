"""My battles: the work that a browser keeps. The Start page lists it."""
