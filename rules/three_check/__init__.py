"""Three-check: Curvature, where the third check wins."""
