"""The families of sheets with no maze. Importing a module registers its families."""
