"""The yardstick for a redraw: the least that a Streamlit page can be."""

import streamlit as st

st.html(f'<div class="odds">{st.slider("Terrain", 0, 30)}</div>')
