"""The bundled scenarios, the standard chart and the standard deck, as data."""
