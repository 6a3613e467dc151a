"""One place that spells a name, and the role that it plays there."""

from dataclasses import dataclass, field
from enum import Enum, auto

from tree_sitter import Node

from codegloss.rename.analysis.outline import METHOD, Definition, Outline, spelled
from codegloss.rename.analysis.values import NOTHING, Meaning, Values, only


class Role(Enum):
    DEFINITION = auto()
    NAME = auto()  # bare, or imported
    MEMBER = auto()  # on a receiver
    COMMENT = auto()  # follows the function where that is sure, and can do no harm
    HINT = auto()  # a string that cannot be edited safely, but that may name a function
    STRING = auto()  # nothing but the name, in no reflective position
    DATA = auto()  # the same, as the key of a hash or in a comparison
    LABEL = auto()  # a keyword argument or the like
    RIVAL = auto()  # gives some other object a member of this name
    DOUBT = auto()


@dataclass(frozen=True, eq=False)
class Mention:
    outline: Outline = field(repr=False)
    start: int
    node: Node
    key: str
    role: Role = Role.LABEL
    meaning: Meaning = NOTHING
    receivers: Values = NOTHING
    called: bool = True
    arguments: int | None = None  # counted only where a wrong number is an error
    half: str = ""  # "key" or "value": `{ name }` is two mentions
    why: str = ""  # of a doubt

    @property
    def name(self) -> str:
        return self.key.removesuffix(METHOD)

    @property
    def is_use(self) -> bool:
        return self.role in (Role.NAME, Role.MEMBER)

    @property
    def is_symbol(self) -> bool:
        return any(
            n and n.type in self.outline.rules.symbols for n in (self.node, self.node.parent)
        )

    @property
    def is_on_self(self) -> bool:
        outline, access = self.outline, self.outline.access_named_by(self.node)
        receiver = outline.shape(access)[1][0] if access else None
        if not receiver:
            return outline.rules.implicit_self and not self.is_symbol
        is_self = outline.shape(receiver)[0] == "self" or receiver.id in outline.marked["self"]
        return is_self or spelled(receiver) in outline.rules.receivers

    @property
    def definitions(self) -> list[Definition]:
        return only(Definition, self.meaning)


def defined_by(mentions: list[Mention]) -> list[Definition]:
    return [each.definitions[0] for each in mentions if each.role is Role.DEFINITION]
