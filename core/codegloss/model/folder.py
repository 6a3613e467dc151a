"""A model on disk: `config.json`, a tokenizer, safetensors weights and, for `gloss`, two graphs."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from codegloss.errors import ModelError
from codegloss.model.questions import Task

if TYPE_CHECKING:
    from numpy.typing import NDArray

FORMAT = 1
BUNDLED = Path(__file__).with_name("bundled")
SCALE = ".scale"  # after an int8 matrix's name: the float factor of each of its rows


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    recipe: str
    tasks: frozenset[Task]
    network: Mapping[str, Any] = field(repr=False)  # the recipe's own sizes and options

    @classmethod
    def open(cls, path: Path) -> Self:
        file = path / "config.json"
        try:
            config = json.loads(file.read_bytes())
            if config["format"] > FORMAT:
                raise ModelError(
                    f"{path}: model format {config['format']} needs a newer codegloss; "
                    f"this one reads up to {FORMAT}"
                )
            tasks = frozenset(map(Task, config["tasks"]))
            return cls(path, str(config["recipe"]), tasks, dict(config["network"]))
        except OSError as error:
            raise ModelError(
                f"{path}: not a model folder ({file.name}: {error.strerror})"
            ) from error
        except KeyError as error:
            raise ModelError(f"{file}: lacks {error}") from error
        except (ValueError, TypeError) as error:
            raise ModelError(f"{file}: {error}") from error

    def write_config(self) -> None:
        config = {"format": FORMAT, "recipe": self.recipe, "tasks": sorted(self.tasks)}
        text = json.dumps({**config, "network": self.network}, indent=2)
        (self.path / "config.json").write_text(text + "\n", "utf-8")

    @property
    def tokenizer_file(self) -> Path:
        return self.path / "tokenizer.json"

    @property
    def weights_file(self) -> Path:
        return self.path / "weights.safetensors"

    def graph_file(self, name: str) -> Path:
        return self.path / f"{name}.onnx"

    def read_weights(self) -> dict[str, "NDArray[Any]"]:
        from safetensors import SafetensorError
        from safetensors.numpy import load_file

        try:
            return load_file(self.weights_file)
        except (OSError, SafetensorError) as error:
            raise ModelError(f"{self.weights_file}: missing or damaged ({error})") from error
