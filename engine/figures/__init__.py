"""Results in, Plotly figures out, in one shared theme."""
