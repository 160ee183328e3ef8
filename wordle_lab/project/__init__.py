"""Running the book: where its files are, its stored proofs, and its notebooks as runs and pages."""

from .folders import data_file, project_folder
from .proofs import read_stored, stored

__all__ = ["data_file", "project_folder", "read_stored", "stored"]
