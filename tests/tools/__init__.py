"""Development tools, which are run by hand."""
