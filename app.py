import streamlit as st

from warcouncil.pages.shared_screens import MIDDLEWARE
from warcouncil.pages.shell import main

app = st.App(main, middleware=MIDDLEWARE)
