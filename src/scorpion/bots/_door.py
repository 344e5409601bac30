"""None"""

from ._play import describe_fault

__all__ = ["describe_fault"]
