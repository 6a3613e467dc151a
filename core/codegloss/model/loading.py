"""Which model serves a project, and loading each only once."""

import threading
from functools import lru_cache, partial
from pathlib import Path

from codegloss.model.answering import Model
from codegloss.model.folder import BUNDLED, ModelFolder
from codegloss.model.tuned import tuned_folder
from codegloss.workspace.project import Project

_loading = threading.Lock()


def load_model(folder: str | Path | None = None, device: str = "auto") -> Model:
    """The model in `folder`, or the bundled one. It is loaded once, until the folder changes."""
    path = Path(folder).expanduser().absolute() if folder else BUNDLED
    config = path / "config.json"
    with _loading:
        return _load(path, device, config.stat().st_mtime_ns if config.is_file() else 0)


def model_for(project: Project) -> Model:
    """The model that the settings name, else the one tuned to this project, else the bundled."""
    return load_model(model_folder_for(project), project.settings.device)


def model_folder_for(project: Project) -> Path | None:
    if project.settings.model:
        return Path(project.settings.model)
    tuned = tuned_folder(project.root)
    return tuned if (tuned / "config.json").is_file() else None


@lru_cache(3)
def _load(path: Path, device: str, _saved_at: int) -> Model:
    return Model(ModelFolder.open(path), device, partial(load_model, None, device))
