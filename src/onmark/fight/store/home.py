"""Where fights and rosters are kept when no file is named."""

import os
from pathlib import Path


def home() -> Path:
    """The folder may not exist yet."""
    if chosen := os.environ.get("ONMARK_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("onmark", appauthor=False)
