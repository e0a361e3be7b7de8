"""The standalone app: `python -m tests.tools.app` builds it for this system, in `dist/`."""
