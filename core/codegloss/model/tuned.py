"""Where a model tuned to one project is kept: with the user, never in the repository."""

import os
from hashlib import sha256
from pathlib import Path

from platformdirs import user_data_path


def tuned_folder(root: Path) -> Path:
    digest = sha256(os.fsencode(root.resolve())).hexdigest()[:16]
    return user_data_path("codegloss") / "tuned" / f"{root.name}-{digest}"
