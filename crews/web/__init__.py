"""`crews ui`: a Streamlit page over the API that the commands use."""
