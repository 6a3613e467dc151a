"""What a language's `rename.toml` may say.

A pattern is a regular expression. In those that search files, NAME stands for a whole word, TEXT
for its letters anywhere, and OWNER for a class or module that has the function.
"""

from dataclasses import dataclass, field

from codegloss.languages.schema import Words

NEVER = "(?!)"


@dataclass(eq=False, repr=False)
class RenameRules:
    # Files
    modules: str  # how imports find files: a key of `MODULE_SYSTEMS`
    kin: Words  # the languages that can import each other; the first has `standard.txt`
    interpreter: str = ""  # in the `#!` line of a script
    script_names: str = NEVER  # other files in this language
    unrelated: Words = ()  # folders that are never compiled
    declaration_files: str = NEVER  # files that hold only types
    unread: tuple[dict[str, str], ...] = ()  # uses that no scope explains
    takes_names: Words = ()  # makes names of its file's strings; with OWNER, of any file's
    accessor: str = NEVER  # a method that templates know by another name; captures that

    # Syntax
    identifier: str = ""
    definable: Words = ()  # nodes that can be a definition's name
    patterns: dict[str, str] = field(default_factory=dict)  # node -> field with inner names
    expressions: dict[str, tuple[str | int, ...]] = field(default_factory=dict)  # kind, parts
    statements: Words = ()  # nodes that drop their child's value
    symbols: Words = ()  # literals that exist to name things
    pairs: Words = ()  # `key: value` nodes that have a shorthand
    shorthand_end: str = ""  # what follows the name in that shorthand
    one_version: bool = False  # all files of a project run on the same version of the language
    tags: Words = ()  # nodes in which a name in lower case is markup
    quoted_types: Words = ()
    optional_parameters: Words = ()
    uncounted_arguments: Words = ()  # may stand for any number of them
    receivers: Words = ()  # names for the object or module that code belongs to
    instance_of: Words = ()  # members that lead from a class to an instance
    class_of: str = ""  # and back
    constructors: Words = ()  # functions that make an instance of their first argument
    opening_comment: bool = False  # a doc comment opens with the name
    doc_link: str = NEVER  # what stands before the name in a comment's link; captures the class
    doctest: str = NEVER  # what stands before the name on a line of an example that is run
    script_text: str = NEVER  # marks a string as a program, perhaps for another process
    placeholder: str = NEVER  # what stands before the name in a string that is a template

    # Scopes
    class_scope: str = "none"  # bare names see members: "body", "inherited", "open" or "none"
    packages: bool = False  # several files share their top-level names
    explicit_exports: bool = False
    export_list: str = ""  # the variable that says what a star import takes
    stars_rebind: bool = False  # imports run in order, and overwrite a module's variables
    implicit_self: bool = False  # a bare name may call a method, and all functions are methods
    private: str = NEVER  # names that only the class around them can mean
    public: str = ".*"  # names that other packages can see

    # Types
    typed: bool = False  # declared types are enforced
    counted_arguments: bool = False  # a call with the wrong number of arguments is an error
    overloads: bool = False
    embeds: bool = False  # types embed and never override, and interfaces match exactly
    sides: bool = False  # a class and its instances have separate members
    extended: str = ""  # gives a mixin's methods to a class itself
    prototypes: bool = False  # a function may be a class
    open_objects: bool = False  # any object may be plain data
    classes_are_called: bool = False
    infer_returns: bool = False
    slots: bool = False  # there is a `slots.scm`
    checks_slots: bool = False  # and a compiler enforces what it finds
    initializer: str = "constructor"
    allocator: str = ""  # the method whose result a new instance is
    decorated: Words = ()  # nodes that hold a definition and its decorators

    # Outside code
    builtin_prefix: str = "builtins."
    ambient: Words = ()  # lines of `standard.txt` that count without an import
    lowercase_classes: Words = ()
    opaque_types: Words = ()  # may hold anything
    transparent_types: Words = ()  # stand for their arguments
    awaitable_types: Words = ()
    element_methods: Words = ()  # give an element of a container
    view_methods: Words = ()  # give a container of the same elements
    foreign_calls: Words = ()  # give data that no class describes
    takes_anything: str = NEVER  # dependencies that ask no methods of their arguments
    only_holds: str = NEVER  # outside functions that call no method of what they are given
    fixed_functions: str = NEVER
    fixed_methods: str = NEVER
    entry_points: str = NEVER  # if the project never uses these, some tool does
    protocol_methods: str = NEVER  # standard functions call these on whatever they are given
    dispatchers: dict[str, str] = field(default_factory=dict)  # base -> names it calls or adds
    discovered: dict[str, str] = field(default_factory=dict)  # how a test runner finds tests
    catch_alls: Words = ()  # methods that get the calls which no other method takes
    overriding: str = NEVER  # a body that calls the method it overrides
    self_aware: str = NEVER  # a body that asks for its own function's name
    lists_locals: str = NEVER  # a body that hands on its local functions by name
    runs_blocks: str = NEVER  # runs another object's block as its own
    derived_names: str = NEVER  # what well-known libraries add beside a method
    runs_text: str = NEVER  # runs a string as code

    # Each of these picks the files that are worth parsing.
    imports: str = NEVER  # imports a standard module
    defines: str = NEVER  # defines a name that other files share
    attaches: str = ""  # adds a member from outside its class
    heirs: str = NEVER  # inherits from a class, or gives it another name
    reflective: str = NEVER  # may compute a member's name
    shows_habit: str = NEVER  # may hold a shorthand pair or its long form
    lists_members: str = NEVER
    makes_members: Words = ()  # plain texts, near which a computed name may be defined
    borrows: str = ""  # may take a method apart from its object
    takes_text: str = ""  # may take a function's source text; captures its name
    reads_own_name: str = NEVER  # may use the name that a function carries as a key
    files_by_name: str = ""  # the same, but narrower: may store the function under that key
    computed_imports: Words = ()  # one each, since a search for a fixed start is quick
