"""Help with a game in progress, and a verdict on an opener."""

from .lists import suggest
from .moves import describe, listed, perfect_advice, play, restart, safety, trap_warning
from .opener import OpenerReport, judge_opener, opener_ranks, weigh_opener

__all__ = ["describe", "listed", "perfect_advice", "play", "restart", "safety", "suggest"]
__all__ += ["OpenerReport", "judge_opener", "opener_ranks", "trap_warning", "weigh_opener"]
