import streamlit as st

from warcouncil.pages.shell import main

app = st.App(main)
