"""The compiled form of a game, which greedy play and exact search both walk."""
