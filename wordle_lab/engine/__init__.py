"""Everything compiled: faster ways to get what the plain definitions would. It is internal.

`ranking`, `tables` and `distance` judge every guess, with the kernels in `spelling` and `tally`.
`greedy/` and `search/` build strategies. For them, `grid` lays out a position's table of feedback,
`walk` goes down a game tree in it, `scan` and `weigh` judge many guesses at once, and `trees` holds
the games that result. `runtime` compiles, and `subroutines`, `record`, `lanes` and `entries` teach
numba four things that the rest need.

Throughout, an answer is a row of the grid, a guess is a column, and a position's answers are an
array of rows in ascending order.
"""
