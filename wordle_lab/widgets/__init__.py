"""Forms for notebooks: the assistant, a game's review, and the verdict on an opener."""

from .assistant import Assistant
from .forms import opener_form, review_form
from .parts import Panel
from .reviews import draw_review, plain_review, tidy_review

__all__ = ["Assistant", "Panel", "opener_form", "review_form"]
__all__ += ["draw_review", "plain_review", "tidy_review"]
