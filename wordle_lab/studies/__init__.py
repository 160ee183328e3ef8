"""Questions that take many games to answer: openers, comparisons and reviews."""
