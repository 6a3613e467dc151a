"""Names that something outside the project fixes: bases, interfaces, tools and other files."""

import re
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from codegloss.rename.inference import parameters
from codegloss.rename.mentions import Role
from codegloss.rename.outline import Definition
from codegloss.rename.types import Place
from codegloss.rename.values import Outside, Owner, Unsure, only, owners_in, union
from codegloss.rename.verdicts import Subject
from codegloss.rename.workspace import pattern_for
from codegloss.source import encode, text_of


def why_reserved(subject: Subject, name: str) -> str | None:
    """Why the function can neither give up this name nor take it."""
    rules, classes = subject.rules, subject.classes
    fixed = rules.get("fixed_methods" if subject.is_method else "fixed_functions", "")
    if subject.members and re.fullmatch(fixed, name):
        return f"the language or its tools give `{name}` a meaning"
    if not subject.is_method and not any(owner.scope.bases for owner in subject.owners):
        return None
    hidden = all(
        "unshared" in each.flags or (rules.get("typed") and "static" in each.flags)
        for each in subject.members
    )
    if classes.is_private(name) or not subject.is_public(name):
        return None
    for base in union(map(classes.kin, subject.owners)):
        if isinstance(base, Unsure) and not hidden:
            return f"a base class that cannot be found may fix the name `{name}`"
        if isinstance(base, Outside):
            has, shown = (
                subject.program.standard.has(base.path, name),
                base.path.removeprefix("builtins."),
            )
            dispatched = rules.get("dispatchers", {}).get(base.path.partition(".")[0], "")
            if has or re.fullmatch(dispatched, name):
                return f"`{name}` is a name that the outside base {shown} fixes"
            if has is None and not hidden:
                return f"the outside base {shown} may fix the name `{name}`"
    return None


def why_fixed(subject: Subject, new_name: str) -> str | None:
    """Why code outside the project may depend on the present name."""
    rules, name, target = subject.rules, subject.name, subject.target
    runner = rules.get("discovered")
    if runner and subject.members and re.match(runner["names"], name):
        in_tests = re.search(
            runner["files"], target.outline.path.relative_to(subject.workspace.root).as_posix()
        )
        excused = re.search(runner.get("unless", "$^"), text_of(target.parts.get("value")))
        if in_tests and not excused and not re.match(runner["names"], new_name):
            return f"a test runner finds `{name}` by how its name begins"
    functions = [each for each in subject.members if each.is_function]
    if len(functions) == 1 and "overriding" in rules:
        body = functions[0].parts["value"].text or b""
        if pattern_for(rules["overriding"], name).search(body):
            return f"`{name}` overrides a method that cannot be found"
    if subject.is_method and any(map(subject.classes.is_interface, subject.owners)):
        if why := _implemented_outside(subject):
            return why
    return _called_from_outside(subject) or _standard_interface(subject)


def _called_from_outside(subject: Subject) -> str | None:
    classes, flow, name = subject.classes, subject.program.flow, subject.name
    is_protocol = re.fullmatch(subject.rules.get("protocol_methods", ""), name)
    used = any(v is True for m, v in subject.verdicts.items() if m.role in (Role.MEMBER, Role.NAME))
    for owner in subject.owners:
        if owner.scope.kind == "object":
            members = [d for d in subject.members if owner in owners_in(classes.holders(d))]
            context = flow.expected(owner.scope.outline, owner.scope.node)
            if owners_in(context):
                continue
            is_base = classes.is_prototype(owner)
            if is_base or any(map(classes.is_export, members)):
                if used or not any("member" in d.flags and d.is_function for d in members):
                    continue
            if is_base or flow.escapes(owner) or not used and any(map(classes.is_export, members)):
                return f"`{name}` is a key of an object that other code may read by name"
        elif is_protocol and subject.is_method and flow.escapes(owner):
            return f"outside code may call `{name}` on an object that it is given"
    return None


def _implemented_outside(subject: Subject) -> str | None:
    """An interface of the project can describe outside types, which will not change."""
    name, program = subject.name, subject.program
    if not subject.rules.get("typed") and not subject.rules.get("open_objects"):
        standard = program.standard.type_with(name)
        return standard and f"a type of the standard library ({standard}) may implement `{name}`"
    return None


def _standard_interface(subject: Subject) -> str | None:
    classes, name = subject.classes, subject.name
    if not subject.is_method:
        return None
    types = union(only(Owner, classes.heirs(owner)) for owner in subject.owners)
    for methods in subject.program.standard.interfaces_with(name):
        for owner in types:
            found = {key: classes.inherited(owner, key, None) for key in methods}
            if all(
                meaning
                and all(
                    len(parameters(d.defined)) == methods[key] for d in only(Definition, meaning)
                )
                for key, meaning in found.items()
            ):
                return f"`{name}` may implement a standard interface ({', '.join(methods)})"
    return None


def conversions(subject: Subject) -> Iterator[Place]:
    """Where a type with the method is taken as an outside interface, or the other way round."""
    program, workspace, classes = subject.program, subject.workspace, subject.classes
    if not subject.is_method or not subject.is_public(subject.name):
        return
    if all("unshared" in each.flags for each in subject.members):
        return
    types = union(only(Owner, classes.heirs(owner)) for owner in subject.owners)
    interfaces = frozenset(filter(classes.is_interface, types))
    embeds = subject.rules.get("embeds")
    if not embeds and not any(owner.scope.outline.rules.get("slots") for owner in types):
        return
    for outline in workspace.outlines(_handling(subject, types)):
        in_tests = re.search(subject.rules.get("test_files", "$^"), outline.path.name)
        for node, slots in program.flow.slots(outline).items():
            given = program.infer.values(outline, node)
            if only(Outside, given) or Unsure.FOREIGN in given:
                if interfaces & owners_in(program.flow.expected(outline, node)) and any(
                    program.standard.has(each.path, subject.name) is not False
                    for each in only(Outside, given)
                ):
                    yield workspace.place(
                        outline.path, node.start_byte, "an outside type implements it here"
                    )
            if types & owners_in(given):
                if (in_tests or not embeds) and any("callee" in slot for slot, _ in slots):
                    continue  # test libraries take any value
                wanted = program.flow.expected(outline, node)
                bases = union(
                    map(classes.ancestry, filter(classes.is_interface, owners_in(wanted)))
                )
                for each in only(Outside, [*wanted, *bases]):
                    has = program.standard.has(each.path, subject.name)
                    if has is None or (has and not embeds):
                        why = f"{each.path} takes its type here, and may need the name"
                        yield workspace.place(outline.path, node.start_byte, why)


def _handling(subject: Subject, types: frozenset[Owner]) -> list[Path]:
    """The files that name one of the types, or a function or field that is declared with one."""
    workspace = subject.workspace
    words = {subject.name}
    for name in {owner.scope.definition.name for owner in types if owner.scope.definition}:
        words.add(name)
        for outline in workspace.outlines(workspace.mentioning(name)):
            for found in outline.definitions.values():
                words.update(
                    each.name
                    for each in found
                    if each.is_function and name in _heading(each) and each.scope.kind == "module"
                )
    return sorted(union(map(workspace.mentioning, words)))


def _heading(function: Definition) -> str:
    node = function.parts["value"]
    returns = function.defined.returns if function.defined else None
    return text_of(node.child_by_field_name("parameters")) + text_of(returns)


def unread_uses(subject: Subject) -> Iterator[Place]:
    """Mentions in templates, other languages and the like, which no scope can explain."""
    workspace, name = subject.workspace, subject.name
    for path, why in workspace.unreadable.items():
        if path in workspace.mentioning(name) and subject.members:
            yield workspace.place(path, max(workspace.data[path].find(encode(name)), 0), why)
    for rule in (
        subject.rules["unread"] if subject.members or subject.target.scope.kind == "module" else ()
    ):
        if rule.get("only") == ("functions" if subject.is_method else "methods"):
            continue
        search = pattern_for(rule["pattern"], name).search
        patterns = rule["files"].split()
        texts = [
            (path, data)
            for path, data in workspace.data.items()
            if encode(name) in data and any(fnmatch(path.name, each) for each in patterns)
        ]
        texts += [(path, workspace.read(path)) for path in workspace.others_named(rule["files"])]
        for path, data in texts:
            if encode(name) in data and (found := search(data)):
                yield workspace.place(path, found.end() - 1, rule["why"], data)
