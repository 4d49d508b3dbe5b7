"""Models in JAX, written as well as we can. compare.py times them beside Shoal."""
