"""What the loop needs to know of a recipe, and the options that a user can change."""

import shutil
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from codegloss.errors import SettingsError
from codegloss.model.folder import ModelFolder
from codegloss.model.gloss.network import Decoder, NetworkConfig
from codegloss.model.gloss.tokenizer import Tokenizer
from codegloss.model.gloss.weights import save_weights
from codegloss.model.questions import Engine, Task
from codegloss_train.corpus import Corpus
from codegloss_train.training.batches import Examples
from codegloss_train.training.loop import Objective, Scheduled
from codegloss_train.training.plan import Plan

Config = TypeVar("Config", bound=NetworkConfig)
PlanType = TypeVar("PlanType", bound=Plan)

_MAY_BE_ZERO = ("seed", "warmup", "examples", "tokens")
_SHARES = ("dropout", "smoothing", "masking")


class Recipe(Objective, ABC, Generic[Config, PlanType]):
    """A network with its examples, its loss and its optimisers."""

    name: ClassVar[str]
    tasks: ClassVar[frozenset[Task]]
    sizes: ClassVar[Mapping[str, tuple[Any, Any]]]
    network: Decoder

    def __init__(self, config: Config, plan: PlanType, corpus: Corpus, out: Path) -> None:
        """Subclasses build the network, and may put files that it needs in `out`."""
        super().__init__()
        self.plan, self.corpus, self.out = plan, corpus, out
        self.tokenizer = Tokenizer(corpus.tokenizer_file)
        self.config = replace(config, vocab=self.tokenizer.size)
        shutil.copyfile(corpus.tokenizer_file, out / corpus.tokenizer_file.name)

    @classmethod
    def configured(cls, size: str, options: Mapping[str, str]) -> tuple[Config, PlanType]:
        """A size's network and plan, with options changed by name."""
        if size not in cls.sizes:
            raise SettingsError(f"{cls.name} has the sizes {', '.join(cls.sizes)}")
        config, plan = cls.sizes[size]
        known = asdict(config) | asdict(plan)
        for key, text in options.items():
            if key not in known:
                raise SettingsError(f"{cls.name} has no option {key!r}, but: {', '.join(known)}")
            change = {key: _parsed(key, text, type(known[key]))}
            if hasattr(config, key):
                config = replace(config, **change)
            else:
                plan = replace(plan, **change)
        if config.dim % (4 * config.heads):
            raise SettingsError("'dim' must be a multiple of 4 times 'heads'")
        return config, plan

    @property
    def folder(self) -> ModelFolder:
        return ModelFolder(self.out, self.name, self.tasks, asdict(self.config))

    @abstractmethod
    def examples(self, split: str) -> Examples: ...

    @abstractmethod
    def optimisers(self) -> Sequence[Scheduled]: ...

    @abstractmethod
    def engine(self, device: str) -> Engine:
        """Answers with the weights as they are now."""

    def save(self) -> None:
        save_weights(self.network, self.folder)
        self.folder.write_config()


def _parsed(key: str, text: str, kind: type) -> Any:
    if kind is str:
        return text
    if kind is bool:
        if text.lower() not in ("true", "false"):
            raise SettingsError(f"{key!r} must be true or false, not {text!r}")
        return text.lower() == "true"
    least = 1 if kind is int and key not in _MAY_BE_ZERO else 0
    limit = 1 if key in _SHARES else 1 << 31
    try:
        if least <= kind(text) < limit:
            return kind(text)
    except ValueError:
        pass
    what = "a whole number" if kind is int else "a number"
    raise SettingsError(f"{key!r} must be {what} from {least} and below {limit}, not {text!r}")
