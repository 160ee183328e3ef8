from .errors import LabError

__all__ = ["LabError"]
