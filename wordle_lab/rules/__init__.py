"""How each kind of game fills its table of feedback: one file a kind."""
