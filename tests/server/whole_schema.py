"""Every feature's tables. The app imports all the features, and each declares its own."""

import wuzi.server.app  # noqa: F401
from wuzi.server.db.metadata import metadata

__all__ = ["metadata"]
