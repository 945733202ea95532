"""The script that Streamlit runs at each change of the page."""

if __name__ == "__main__":
    from crews.web.views import show

    show()
