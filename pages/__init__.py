"""The Streamlit app. `shell.py` lists the pages, and each page's folder holds its pieces."""
