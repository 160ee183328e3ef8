"""Study guessing games.

A game is a table of feedback, and a player is a function from a position to a guess. Read
`scoring`, `entropy` and `letters` first. They and the files beside them are plain NumPy and pandas,
and `engine/` only gets the same results faster.

`__init__.pyi` says where each name of `wl` is defined. Each is imported when it is first used, so
numba and matplotlib load only for those who need them. API.md lists all the public names.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
# Modules are reached as `wl.plots`, but `import *` leaves them out, lest one hide a user's name.
_MODULES = ("advice", "datasets", "entropy", "letters", "ordinary", "plots", "widgets")
__all__ = [name for name in __all__ if name not in _MODULES]
