import streamlit as st

from warcouncil.pages.own_routes import MIDDLEWARE
from warcouncil.pages.shell import main

app = st.App(main, middleware=MIDDLEWARE)
