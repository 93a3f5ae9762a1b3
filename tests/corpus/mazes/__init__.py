"""The families of mazes. Importing a module registers its families."""
