"""Makes and checks the books and weights in `rules/computer/`. Run each as `python -m tools.NAME`."""
