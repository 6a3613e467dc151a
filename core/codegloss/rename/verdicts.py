"""Sort the mentions of a name: this function, something else, or in doubt."""

import re
from collections.abc import Iterator
from functools import cached_property

from codegloss.rename.family import Families
from codegloss.rename.inference import accepts
from codegloss.rename.mentions import Mention, Mentions, Role
from codegloss.rename.outline import Definition
from codegloss.rename.part import Part
from codegloss.rename.program import Program
from codegloss.rename.types import Place
from codegloss.rename.values import (
    Inside,
    Outside,
    Owner,
    Unsure,
    only,
    owners_in,
    union,
)
from codegloss.source import encode

Verdict = bool | str  # whether a mention is the function, or why that is in doubt


class Subject(Part):
    """The function to rename, with its family and all that share its name."""

    def __init__(self, program: Program, target: Definition) -> None:
        super().__init__(program)
        classes = self.classes = program.classes
        self.target, self.key, self.name = target, target.key, target.name
        self.mentions = Mentions(program).of(self.key)
        self.family = Families(program).of(target, self.mentions)
        self.members = [each for each in self.family if classes.is_member(each)]
        self.owners = union(owners_in(classes.holders(each)) for each in self.members)
        self.is_method = not all(map(self._is_plain_export, self.members))

    @cached_property
    def verdicts(self) -> dict[Mention, Verdict]:
        return {mention: self._verdict(mention) for mention in self.mentions}

    def doubts(self) -> Iterator[Place]:
        for mention, verdict in self.verdicts.items():
            if isinstance(verdict, str):
                yield self.workspace.place(mention.outline.path, mention.start, verdict)

    def _is_plain_export(self, definition: Definition) -> bool:
        if self.rules.get("implicit_self"):
            return False
        kinds = {owner.scope.kind for owner in owners_in(self.classes.holders(definition))}
        return self.classes.is_export(definition) and kinds <= {"module", "object"}

    def _verdict(self, mention: Mention) -> Verdict:
        ours = self.family.intersection(mention.definitions)
        others = [m for m in mention.meaning - ours if not isinstance(m, Unsure)]
        unsure = only(Unsure, mention.meaning)
        match mention.role:
            case Role.DOUBT:
                local = not self.members and mention.outline is not self.target.outline
                return not local and mention.why
            case Role.DEFINITION:
                return (
                    self._own(mention.definitions[0])
                    if ours
                    else self._rival(mention.definitions[0])
                )
            case Role.COMMENT:
                return bool(ours) and not others
            case Role.HINT:
                return bool(ours) and "a string may name it"
            case Role.LABEL:
                return self._is_field and "this may set the field of that name"
            case Role.STRING | Role.RIVAL:
                return False
        if ours and others:
            return "this may be the function or something else of that name"
        verdict: Verdict = bool(ours)
        if mention.role is Role.NAME and not mention.meaning:
            same_file = any(d.outline is mention.outline and d.is_lexical for d in self.family)
            verdict = same_file and not self.is_method and "no scope around it has this name"
        elif unsure and mention.role is Role.NAME:
            exported = any(map(self.classes.is_export, self.members))
            verdict = bool(ours or exported) and "what it is imported from cannot be followed"
        elif unsure:
            verdict = self._on_unknown(mention, bool(ours), bool(others))
        if verdict is True and mention.node.id in mention.outline.marked["pinned"]:
            return "this also calls the setter of that name"
        return verdict

    def _own(self, definition: Definition) -> Verdict:
        if why := definition.flags.get("pinned"):
            return why
        if len(only(Inside, holders := self.classes.holders(definition))) < len(holders):
            return "what it is a member of is not known, and may fix its name"
        if "import" in definition.flags and definition.parts.get("imported") == definition.node:
            sources = self.program.names.source_of(definition)
            if not self.family.issuperset(sources):
                return "this imports something else under the same name"
        if definition.is_function and not self.is_method and "inner" not in definition.flags:
            homes = [owners_in(self.classes.holders(d)) for d in (definition, self.target)]
            if homes[0] != homes[1] and "inner" not in self.target.flags:
                return "another function is imported under the same name"
        return True

    def _rival(self, rival: Definition) -> Verdict:
        """Another definition is in doubt if it could be an override that nothing announces."""
        classes, flow = self.classes, self.program.flow
        if not self.members or not classes.is_member(rival) or classes.is_private(self.name):
            return False
        if self._describes_us(rival):
            return "this may declare the types of the function"
        holders = classes.holders(rival)
        if only(Unsure, holders):
            return self.reachable(Unsure.UNKNOWN) and "this may replace it on an unknown object"
        if not self.is_method or not classes.same_side(
            classes.side(rival), classes.side(self.target)
        ):
            return False
        held = self.program.infer.value_of(frozenset({rival}))
        callable_ = rival.is_function or any(o.scope.kind == "function" for o in owners_in(held))
        for owner in owners_in(holders):
            if owner.scope.kind == "object" and not classes.is_prototype(owner):
                context = flow.expected(owner.scope.outline, owner.scope.node)
                if not only(Unsure, context):
                    continue
                if (
                    (callable_ or self._has_interface)
                    and not classes.is_export(rival)
                    and flow.escapes(owner)
                ):
                    return "this object may stand in for one that has the function"
            if callable_ and (
                only(Unsure, classes.ancestry(owner)) or self._mixed_in_anywhere(owner)
            ):
                return "this may override it through a base that is not known"
        families = Families(self.program)
        if self.rules.get("open_objects") and any(
            families.implements(each, rival) or families.implements(rival, each)
            for each in self.members
            if callable_ or "getter" in each.flags
        ):
            return "one of the two types may be used as the other"
        return False

    def _mixed_in_anywhere(self, rival: Owner) -> bool:
        mixins = [o for o in (rival, *self.owners) if "mixin" in o.scope.flags]
        return any(only(Unsure, self.classes.heirs(each)) for each in mixins)

    def _describes_us(self, rival: Definition) -> bool:
        """Whether a file of declarations, kept apart from the code, seems to describe the function."""
        pattern = self.rules.get("declaration_files", "$^")
        declared = [bool(re.search(pattern, d.outline.path.name)) for d in (rival, self.target)]
        if declared[0] == declared[1]:
            return False
        if not self.is_method:
            return self.classes.is_export(rival) or "mixin" in rival.scope.flags
        names = [
            {o.scope.definition.name for o in owners if o.scope.definition}
            for owners in (self.owners, owners_in(self.classes.holders(rival)))
        ]
        return not names[0].isdisjoint(names[1])

    def reachable(self, receiver: Unsure) -> bool:
        """Whether a receiver of unknown type could have the function at all."""
        kinds = {owner.scope.kind for owner in self.owners}
        if self.is_method and kinds != {"object"}:
            return True
        if not self.members or self.rules.get("typed"):
            return False
        if receiver is Unsure.MODULE or any(map(self.program.flow.escapes, self.owners)):
            return True
        # A module that is loaded by a computed name can be passed around as well.
        return receiver is Unsure.UNKNOWN and self._loads_modules and not self._other_holder

    def _on_unknown(self, mention: Mention, ours: bool, others: bool) -> Verdict:
        unsure = only(Unsure, mention.meaning)
        if not ours and not (any(map(self.reachable, unsure)) and self._could_call(mention)):
            return False
        only_modules = all(owner.scope.kind == "module" for owner in self.owners)
        if others or (
            not ours and (unsure != [Unsure.UNKNOWN] or (only_modules and not self.is_method))
        ):
            return "the type of the receiver is not known"
        if self._other_holder:
            return (
                f"the type of the receiver is not known, and {self._other_holder} has this name too"
            )
        if not mention.called and not ours and self.rules.get("open_objects"):
            return "the type of the receiver is not known, and this may be plain data"
        return True

    def _could_call(self, mention: Mention) -> bool:
        count, home = mention.arguments, self.target.outline
        if count is not None and not any(accepts(each, count) for each in self.members):
            return False
        if self.rules.get("typed") and all("unshared" in each.flags for each in self.members):
            return mention.outline is home
        identity = self.program.modules.identity
        return self.is_public(self.name) or identity(mention.outline) == identity(home)

    def is_public(self, name: str) -> bool:
        return bool(re.fullmatch(self.rules.get("public", ".*"), name))

    @cached_property
    def _other_holder(self) -> str | None:
        """Something else that is known to have a member of this name."""
        classes = self.classes
        for mention in self.mentions:
            is_rival = mention.role is Role.RIVAL
            if mention.role is Role.MEMBER:
                is_rival = bool(only(Outside, mention.meaning))
            elif mention.role is Role.DEFINITION and mention.definitions[0] not in self.family:
                is_rival = self._is_rival(mention.definitions[0])
            if is_rival:
                place = self.workspace.place(mention.outline.path, mention.start, "")
                return f"{place.path.as_posix()}:{place.line}"
        standard = (
            None if classes.is_private(self.name) else self.program.standard.type_with(self.name)
        )
        return standard and f"the standard library ({standard})"

    def _is_rival(self, definition: Definition) -> bool:
        classes = self.classes
        if not classes.is_member(definition):
            return False
        owners = owners_in(classes.holders(definition))
        if (
            self.rules.get("implicit_self")
            or not owners
            or any(o.scope.kind != "module" for o in owners)
        ):
            return True
        return not self.rules.get("typed") and any(map(self.program.flow.escapes, owners))

    @cached_property
    def _loads_modules(self) -> bool:
        search = re.compile(encode(self.rules["computed_imports"])).search
        return any(map(search, self.workspace.data.values()))

    @cached_property
    def _has_interface(self) -> bool:
        return any(owner.scope.kind == "interface" for owner in self.owners)

    @cached_property
    def _is_field(self) -> bool:
        """Whether a keyword argument or an attribute of a tag could give the member its value."""
        if self.rules.get("typed") or not self.is_method:
            return False
        return self._has_interface or any("type" in each.parts for each in self.members)
