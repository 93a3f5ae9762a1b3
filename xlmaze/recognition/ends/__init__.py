"""The second question: where are the ends? Nothing here asks whether they are joined."""
