"""A Streamlit app with one of each thing whose markup the pages rely on."""

import time

import streamlit as st


def page():
    if st.button("Run slowly", type="primary"):
        time.sleep(1.5)  # what follows is stale meanwhile
        st.toast("Done")
    with st.columns(1)[0], st.container(horizontal=True):
        st.button("Button", type="tertiary", icon=":material/add:")
        st.download_button("Download", "")
        st.link_button("Link", "/")
    with st.form("form"):
        st.text_input("Text")
        st.form_submit_button()
    st.popover("Popover").empty()
    st.empty()
    st.error("Error")
    st.caption("Caption")
    st.code("Code")
    st.html("<p>HTML</p>")
    st.checkbox("Checkbox", help="Help")
    st.file_uploader("File")
    st.number_input("Number")
    st.text_area("Area")
    st.selectbox("Select", ["One"])
    st.segmented_control("Segments", ["One"])
    st.slider("Slider")
    st.page_link(only)


only = st.Page(page)
st.navigation([only]).run()
