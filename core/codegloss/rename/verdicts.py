"""Sort the mentions of a name: this function, something else, or in doubt."""

import re

from codegloss.rename.analysis.outline import Definition
from codegloss.rename.analysis.patterns import pattern_for
from codegloss.rename.analysis.values import Inside, Outside, Owner, Unsure, only, owners_in
from codegloss.rename.interfaces import implements
from codegloss.rename.roles import Mention, Role
from codegloss.rename.subject import Subject
from codegloss.syntax.source import encode, text_of

Verdict = bool | str  # whether a mention is the function, or why that is in doubt
_UNTYPED = "the type of the receiver is not known"


def verdict(subject: Subject, mention: Mention) -> Verdict:
    is_ours = not subject.family.isdisjoint(mention.meaning)
    match mention.role:
        case Role.DEFINITION:
            return (_of_own if is_ours else _of_rival)(subject, mention.definitions[0])
        case Role.NAME | Role.MEMBER:
            found = _of_use(subject, mention)
            is_pinned = mention.node.id in mention.outline.marked["pinned"]
            return (
                "this calls the setter of that name too" if found is True and is_pinned else found
            )
        case Role.COMMENT:
            return is_ours and subject.family.issuperset(mention.definitions)
        case Role.HINT:
            return is_ours and "a string may name it"
        case Role.LABEL:
            return _is_field(subject) and "this may set the field of that name"
        case Role.DOUBT:
            is_near = (
                bool(subject.members)
                or _is_global(subject)
                or mention.outline is subject.target.outline
            )
            return is_near and mention.why
    return False


def _of_use(subject: Subject, mention: Mention) -> Verdict:
    is_ours = not subject.family.isdisjoint(mention.meaning)
    unsure = only(Unsure, mention.meaning)
    is_other = bool(mention.meaning - subject.family - set(unsure))
    if is_ours and is_other:
        return "this may be the function or something else of that name"
    if mention.role is Role.MEMBER:
        if not unsure or not (is_ours or _could_reach(subject, mention, unsure)):
            return is_ours
        return _UNTYPED if is_other else _on_unknown_receiver(subject, mention, is_ours)
    if unsure:
        is_exported = any(map(subject.program.members.is_export, subject.members))
        return (is_ours or is_exported) and "what it is imported from cannot be followed"
    if not mention.meaning and not subject.is_method:
        is_near = any(d.outline is mention.outline and d.is_lexical for d in subject.family)
        return is_near and "no scope around it has this name"
    return is_ours


def _could_reach(subject: Subject, mention: Mention, receivers: list[Unsure]) -> bool:
    home, identity = subject.target.outline, subject.program.modules.identity
    if not any(each.accepts(mention.arguments) for each in subject.members):
        return False
    if subject.rules.typed and subject.is_unshared and mention.outline is not home:
        return False
    is_visible = subject.is_public(subject.name) or identity(mention.outline) == identity(home)
    return is_visible and any(map(subject.is_reachable, receivers))


def _on_unknown_receiver(subject: Subject, mention: Mention, partly_known: bool) -> Verdict:
    """It is the method if nothing else is known to have the name."""
    if other := subject.other_holder(mention.arguments):
        return f"{_UNTYPED}, and {other} has this name too"
    if partly_known:
        return True
    in_module = not subject.is_method and all(each.kind == "module" for each in subject.owners)
    if in_module or only(Unsure, mention.meaning) != [Unsure.UNKNOWN]:
        return _UNTYPED
    if not mention.called and _may_be_data(subject, mention):
        return f"{_UNTYPED}, and this may be plain data"
    return True


def _may_be_data(subject: Subject, mention: Mention) -> bool:
    """Whether something suggests an attribute that is set by its name, and defined nowhere."""
    if subject.rules.typed or subject.rules.open_objects:
        return subject.rules.open_objects
    is_spelt = any(each.role in (Role.LABEL, Role.STRING) for each in subject.mentions)
    lacks_it = bool(mention.receivers) and not only(Unsure, mention.receivers)
    return lacks_it or (is_spelt and "getter" not in subject.target.flags)


def _of_own(subject: Subject, definition: Definition) -> Verdict:
    program, flags = subject.program, definition.flags
    if why := flags.get("pinned"):
        return why
    holders = program.members.holders(definition)
    if len(only(Inside, holders)) < len(holders):
        return "what it is a member of is not known, and may fix its name"
    is_import = "import" in flags and definition.parts.get("imported") == definition.node
    if is_import and not subject.family.issuperset(program.names.source_of(definition)):
        return "this imports something else under the same name"
    functions = (definition, subject.target)
    if not subject.is_method and all(d.is_function and d.is_lexical for d in functions):
        is_apart = program.members.owners(definition) != program.members.owners(subject.target)
        if is_apart and not any("inner" in each.flags for each in functions):
            return "another function is imported under the same name"
    return True


def _of_rival(subject: Subject, rival: Definition) -> Verdict:
    """Another definition is in doubt if it could be an override that nothing announces."""
    program, members = subject.program, subject.program.members
    if not subject.members or not members.is_member(rival) or members.is_private(subject.name):
        return False
    if _declares(subject, rival):
        return "this may declare the types of the function"
    if only(Unsure, members.holders(rival)):
        return subject.is_reachable(Unsure.UNKNOWN) and "this may replace it on an unknown object"
    if not subject.is_method or not members.is_on_side(rival, members.side(subject.target)):
        return False
    held = owners_in(program.infer.value_of(frozenset({rival})))
    is_callable = rival.is_function or any(each.kind == "function" for each in held)
    for owner in members.owners(rival):
        if (is_callable or _has_interface(subject)) and _may_stand_in(subject, owner, rival):
            return "this object may stand in for one that has the function"
        if is_callable and (
            _has_hidden_kin(subject, owner) or _overrides_nothing_known(subject, owner, rival)
        ):
            return "this may override it through a base that is not known"
    is_fitting = subject.rules.open_objects and any(
        implements(program, each, rival) or implements(program, rival, each)
        for each in subject.members
        if is_callable or "getter" in each.flags
    )
    return is_fitting and "one of the two types may be used as the other"


def _may_stand_in(subject: Subject, owner: Owner, rival: Definition) -> bool:
    program, scope = subject.program, owner.scope
    if owner.kind != "object" or program.members.is_export(rival):
        return False
    is_typed = not only(Unsure, program.slots.expected(scope.outline, scope.node))
    return not is_typed and not program.classes.is_prototype(owner) and program.escapes(owner)


def _has_hidden_kin(subject: Subject, rival: Owner) -> bool:
    classes = subject.program.classes
    mixins = (each for each in (rival, *subject.owners) if "mixin" in each.scope.flags)
    return any(only(Unsure, kin) for kin in (classes.ancestry(rival), *map(classes.heirs, mixins)))


def _overrides_nothing_known(subject: Subject, owner: Owner, rival: Definition) -> bool:
    """Whether a method calls the one that it overrides, and none of its kin has that."""
    program, rules, body = subject.program, subject.rules, rival.parts.get("value")
    if not pattern_for(rules.overriding, subject.name).search(encode(text_of(body))):
        return False
    kin = program.classes.kin(owner) - {owner}
    if any(program.members.own(each, subject.key) for each in only(Owner, kin)):
        return False
    bases = (each for each in only(Outside, kin) if each.name not in rules.opaque_types)
    return all(program.standard.has(base.path, subject.name) is False for base in bases)


def _declares(subject: Subject, rival: Definition) -> bool:
    """Whether a file of types that is kept apart from the code seems to describe the function."""
    paths = (each.outline.path.name for each in (rival, subject.target))
    if len({bool(re.search(subject.rules.declaration_files, path)) for path in paths}) == 1:
        return False
    if not subject.is_method:
        return subject.program.members.is_export(rival) or "mixin" in rival.scope.flags
    names = {owner.name for owner in subject.owners} - {""}
    return any(owner.name in names for owner in subject.program.members.owners(rival))


def _is_global(subject: Subject) -> bool:
    return subject.target.scope.kind == "module"


def _has_interface(subject: Subject) -> bool:
    return any(owner.kind == "interface" for owner in subject.owners)


def _is_field(subject: Subject) -> bool:
    """Whether a keyword argument or an attribute of a tag could give the member its value."""
    if subject.rules.typed or not subject.is_method:
        return False
    return _has_interface(subject) or any("type" in each.parts for each in subject.members)
