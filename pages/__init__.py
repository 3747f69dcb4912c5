"""The Streamlit app: one module a page, and the shell that joins them."""
