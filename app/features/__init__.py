"""One folder a feature. `main` finds each module named `routes`, or in a folder of that name."""
