"""Names that something outside the project fixes: a base, an interface, the language or a tool."""

import re

from codegloss.languages.rename_schema import NEVER
from codegloss.rename.analysis.patterns import pattern_for
from codegloss.rename.analysis.values import Outside, Owner, Unsure, only, owners_in, union
from codegloss.rename.subject import Subject
from codegloss.syntax.source import text_of


def why_reserved(subject: Subject, name: str) -> str | None:
    """Why the function can neither give up this name nor take it."""
    program, rules = subject.program, subject.rules
    fixed = rules.fixed_methods if subject.is_method else rules.fixed_functions
    if subject.members and re.fullmatch(fixed, name):
        return f"the language or its tools give `{name}` a meaning"
    if program.members.is_private(name) or not subject.is_public(name):
        return None
    is_static = rules.typed and all("static" in each.flags for each in subject.members)
    overrides = not (subject.is_unshared or is_static)
    kin = union(
        program.classes.kin(o) for o in subject.owners if subject.is_method or o.scope.bases
    )
    for base in sorted(only(Outside, kin), key=lambda base: base.path):
        has, shown = program.standard.has(base.path, name), base.path.removeprefix("builtins.")
        package = base.path.partition(".")[0]
        dispatched = rules.dispatchers.get(base.path) or rules.dispatchers.get(package)
        if has or (dispatched and re.fullmatch(dispatched, name)):
            return f"`{name}` is a name that the outside base {shown} fixes"
        if has is None and overrides and not dispatched:
            return f"the outside base {shown} may fix the name `{name}`"
    if overrides and only(Unsure, kin):
        return f"a base class that cannot be found may fix the name `{name}`"
    return None


def why_fixed(subject: Subject, new_name: str, is_used: bool) -> str | None:
    """Why code outside the project may depend on the present name."""
    program, name = subject.program, subject.name
    if _is_test(subject, name) and not _is_test(subject, new_name):
        return f"a test runner finds `{name}` by how its name begins"
    home = subject.target.scope
    if home.kind == "function" and re.search(subject.rules.lists_locals, text_of(home.node)):
        return f"the function around `{name}` hands on its locals by name"
    bodies = [each.parts["value"].text or b"" for each in subject.members if each.is_function]
    if any(map(pattern_for(subject.rules.self_aware).search, bodies)):
        return f"`{name}` asks for its own name, and may depend on it"
    if (
        len(bodies) == 1
        and subject.is_method
        and pattern_for(subject.rules.overriding, name).search(bodies[0])
    ):
        return f"`{name}` overrides a method that cannot be found"
    if any(_is_read_by_key(subject, owner, is_used) for owner in subject.owners):
        return f"`{name}` is a key of an object that other code may read by name"
    if not subject.is_method:
        return None
    if re.fullmatch(subject.rules.protocol_methods, name) and any(
        map(program.escapes, subject.owners)
    ):
        return f"outside code may call `{name}` on an object that it is given"
    is_described = not subject.rules.checks_slots and any(
        map(program.classes.is_interface, subject.owners)
    )
    if is_described and (standard := subject.standard_holder):
        return f"a type of the standard library ({standard}) may implement `{name}`"
    return None


def _is_test(subject: Subject, name: str) -> bool:
    runner, target = subject.rules.discovered, subject.target
    if not runner or not subject.members or not re.match(runner["names"], name):
        return False
    path = target.outline.path.relative_to(subject.workspace.root).as_posix()
    is_marked = re.search(runner.get("unless", NEVER), text_of(target.parts.get("value")))
    return bool(re.search(runner["files"], path)) and not is_marked


def _is_read_by_key(subject: Subject, owner: Owner, is_used: bool) -> bool:
    """An object literal may be options, hooks or a table for code that cannot be seen."""
    program, scope = subject.program, owner.scope
    if owner.kind != "object" or owners_in(program.slots.expected(scope.outline, scope.node)):
        return False
    own = [each for each in subject.members if owner in program.members.owners(each)]
    if not is_used and any("member" in each.flags and each.is_function for each in own):
        return True
    is_like_class = program.classes.is_prototype(owner) or any(map(program.members.is_export, own))
    return not is_like_class and program.escapes(owner)


def why_needed(subject: Subject) -> str | None:
    """Why a function that the project never uses is probably called from outside."""
    name, escapes = subject.name, subject.program.escapes
    if subject.members and re.fullmatch(subject.rules.entry_points, name):
        return f"nothing here uses `{name}`, so a tool probably calls it by that name"
    is_open = not subject.rules.typed and not name.startswith(("_", "#"))
    if is_open and any(map(escapes.to_outside, subject.owners)):
        return f"nothing here uses `{name}`, but outside code is given what holds it"
    return None
