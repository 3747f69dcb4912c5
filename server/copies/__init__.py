"""The copy of My battles that the server keeps for each GM, so that it outlasts a browser and reaches other devices."""
