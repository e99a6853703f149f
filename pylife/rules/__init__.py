"""A rule as a cycle of neighbourhood tables, and the notations that spell it."""
