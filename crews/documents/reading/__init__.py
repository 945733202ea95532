"""From a file, or a LangChain document, to blocks of text and tables."""
