"""The first question: what are the walls? Nothing here knows which cells are the ends."""
