"""Every key that a language's tables may have, with its default.

`Nodes` are node types and `Fields` are field names, both from the grammar. A pattern must match
the whole of its text, unless it is said to find something. A "head" is the source before a
function's name: its decorators, annotations and modifiers.
"""

from dataclasses import dataclass, field

from codegloss.languages.tables import UNSET, Pattern

Nodes = tuple[str, ...]
Fields = tuple[str, ...]
Words = tuple[str, ...]


@dataclass(eq=False, repr=False)
class Grammar:
    function: str  # `module:function`, which gives the tree-sitter language
    extensions: Words
    editor_ids: Words


@dataclass(eq=False, repr=False)
class Docstring:
    """A doc comment that is a string at the start of a body."""

    holders: Nodes  # the declarations whose body may have one, besides the file itself
    statement: str
    parentheses: str
    literals: Nodes
    opening: Pattern  # finds the start of a string that counts, as bytes and f-strings do not
    trained_opening: Pattern  # the same for what the model was trained not to read
    quotes: Pattern  # finds the opener, with the closing quotes as its group
    signature_end: str  # the token under which a new one goes
    definitions: Nodes  # these get a blank line between the docstring and themselves


@dataclass(eq=False, repr=False)
class LanguageRules:
    """`language.toml`"""

    grammars: tuple[Grammar, ...]
    keywords: str
    strings: Nodes  # the model reads each as one piece of text
    data: Nodes = ()  # other text that is not code
    decorated: Nodes = ()  # hold a definition together with its decorators
    self_words: Words = ("self", "this")  # what a method calls its object
    class_words: Words = ()  # and its class
    coding_line: bool = False  # the first lines of a file may declare its encoding
    docstring: Docstring | None = None  # without it, a doc comment stands above its declaration


@dataclass(eq=False, repr=False)
class FactRules:
    """`facts.toml`"""

    # Expressions
    shapes: dict[str, Nodes] = field(default_factory=dict)  # by the names in `Shape`
    operators: dict[str, Words] = field(default_factory=dict)  # `!_` is one before its operand
    interpolations: Nodes = ()  # the parts of a string that are filled in
    keys: Nodes = ()  # of a pair, that stand for their own text
    collections: dict[str, Pattern] = field(default_factory=dict)  # types that are a list or a map
    variables: Nodes = ("identifier",)
    parentheses: Nodes = ("parenthesized_expression",)
    argument_lists: Nodes = ("argument_list", "arguments")
    argument_wrappers: Nodes = ()  # around one argument, as in `key=value`
    called_fields: Fields = ("function",)
    boolean_call: Pattern = UNSET  # the last name of a call that gives true or false
    arithmetic: Words = ("-", "*", "/", "**")  # operators that no text or flag is meant for
    makes_instance: Pattern = UNSET  # what is called to do that, with the class as its group

    # The signature
    lone_parameter_fields: Fields = ()  # a parameter outside any list
    # The nodes around a parameter's name, each with the `ParameterKind` that it makes it, or "".
    parameters: dict[str, str] = field(default_factory=dict)
    name_fields: Fields = ("name",)  # in a parameter; without one, its last part is the name
    default_fields: Fields = ("value",)
    type_suffix_fields: Fields = ()
    type_first: Nodes = ()  # parameters that have no `type` field, but start with the type
    optional_parameters: Nodes = ()  # though they have no default
    keyword_separators: Nodes = ()  # what follows one, or a variadic, is keyword-only
    patterns: dict[str, str] = field(default_factory=dict)  # what a comment calls each
    component_patterns: dict[str, str] = field(default_factory=dict)  # if the name has a capital
    keyed_patterns: Nodes = ()
    key_fields: Fields = ()
    result_fields: Fields = ("return_type",)
    modifiers: dict[str, str] = field(default_factory=dict)  # generator, setter, private, promise
    modifier_lists: Nodes = ()
    annotations: Nodes = ()
    receiver: Pattern = UNSET  # with it, a method's first parameter is not the caller's to pass
    static: Pattern = UNSET  # a head and name for which that does not hold

    # Stated types
    quoted_type: Pattern = UNSET
    no_result_type: Pattern = UNSET
    no_result_preface: Pattern = UNSET  # finds that a signature above the function says so
    flag_type: Pattern = UNSET  # of a parameter that is true or false
    boolean_type: Pattern = UNSET  # of a result that answers a question
    simple_type: Pattern = UNSET  # has the group `name`, and perhaps `promise` and `absent`
    optional_type: Pattern = UNSET  # has the type that may be absent as its group
    iterator_type: Pattern = UNSET  # has the type arguments as its group

    # The body
    blocks: Nodes = ("block",)  # in a body of another type, the last expression is the result
    sequences: Nodes = ()  # whose value is their last part's
    branches: Nodes = ()  # whose value is any of their arms'
    tested_fields: Fields = ("condition",)
    effect_nodes: Nodes = ()  # last expressions that are plainly there for their effect
    effect: Pattern = UNSET  # the same, by what is called
    nothing: Pattern = UNSET  # a value that amounts to no result
    hands_over: Words = ()  # tokens with which a yield hands over to another generator
    yields_to_block: bool = False  # a yield calls the caller's block, and makes no generator
    target_fields: Fields = ("left", "name")  # of a @binding
    value_fields: Fields = ("right", "value")

    # Raising
    throws_clauses: Nodes = ()
    tries: Nodes = ("try_statement",)
    handlers: Nodes = ("catch_clause",)
    elses: Nodes = ()  # parts of a try that run if nothing was raised
    finals: Nodes = ("finally_clause",)
    withs: Nodes = ()
    suppresses: Pattern = UNSET  # finds in the head of one of these the errors that it swallows
    catches_all: Words = ()  # the root errors; with none, handlers name no types and catch all
    error_children: dict[str, Words] = field(default_factory=dict)  # of each standard error
    too_wide: Words = ()  # raising one of these again says nothing about what a caller may meet
    unchecked: Pattern = UNSET  # the errors that need not be declared
    raised_by_text: dict[str, str] = field(default_factory=dict)  # a string's node, and its error
    raised_type: Pattern = UNSET  # what is called to make an error, with the type as its group
    # Nodes with a `condition`, and whether their first branch runs when it fails.
    guards: dict[str, bool] = field(default_factory=lambda: {"if_statement": False})
    joined_strings: Nodes = ()
    formats: Pattern = UNSET  # what is called to fill in a message
    template_fields: Fields = ("arguments",)  # in that call, the node that starts with the template

    # Roles
    constructors: Nodes = ()
    constructor_name: Pattern = UNSET
    predicate_name: Pattern = UNSET
    setter_name: Pattern = UNSET
    setter_head: Pattern = UNSET
    private_name: Pattern = UNSET
    visibility: Pattern = UNSET  # a call that sets it, whose group is "private" if it hides
    sectioned: Nodes = ()  # definitions that a bare `visibility` word above them applies to
    local: Nodes = ()  # a function inside one of these is nested
    module_wrapper: Pattern = UNSET  # finds the start of a statement that wraps a whole module
    override_name: Pattern = UNSET
    override_head: Pattern = UNSET
    super_call: Pattern = UNSET  # finds each, with the method's name or nothing as its group
    test_head: Pattern = UNSET
    test_file: Pattern = UNSET


@dataclass(eq=False, repr=False)
class ContractRules:
    """`contract.toml`. A language without one gets no sentences about what its bodies do."""

    statements: dict[str, Nodes] = field(default_factory=dict)  # by the names in `Kind`
    # The branches of a switch, each with the operator that compares its labels; "" for a default.
    arms: dict[str, str] = field(default_factory=dict)
    labels: Nodes = ()  # these hold the labels of an arm that has no field for them
    falls_through: Nodes = ()  # arms that run on into the next one
    # Code that has a known meaning, with `x`, `y` and `z` for its operands in order.
    # `phrases.toml` has the English for each meaning. One that starts with "not " is negated.
    operators: dict[str, Words] = field(default_factory=dict)
    idioms: dict[str, Words] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)  # what the language calls a few things
    implicit_self: Pattern = UNSET  # a name that is a member of the object, if it is not local
    outer_name: Pattern = UNSET  # a variable that is never local
    assignment_declares: bool = False  # else one to an undeclared name changes an outer variable
    error_type: Pattern = UNSET  # a stated result whose last part tells of a failure
    passed_by_value: Pattern = UNSET  # a type of which a function gets a copy
    compared_by_identity: Pattern = UNSET  # a type for which `==` asks if it is the same object
    zero_values: Pattern = UNSET  # what a test for an absent argument may also compare with
    uses_all_arguments: Pattern = UNSET  # finds that a body reads parameters without their names
    stored_parameter: Pattern = UNSET  # finds one that becomes a field without a statement
    has_records: bool = False  # an untyped argument's members are keys that a caller fills in
    has_truthiness: bool = False  # a test may be a value that is not true or false
    empty_is_false: bool = False
    logging: Pattern = UNSET  # what is called to write to a log
    unseen_logging: Pattern = UNSET  # the same, for a log that is off unless someone debugs
    members_are_calls: bool = False  # `a.b` may give a new object each time
    caching_head: Pattern = UNSET  # finds a decorator that keeps the result
    deprecated_head: Pattern = UNSET  # finds a decorator or annotation that says so
    declares_deprecation: bool = False  # a compiler acts on the tag, so only that head earns it
    rewriting_head: Pattern = UNSET  # finds a decorator that may change what a call does
    route: Pattern = UNSET  # finds a decorator, with the groups `method` and `path`
    help_text: Pattern = UNSET  # finds a decorator's description of the function, as its group
    implements_by_shape: bool = False  # a type need not name the interfaces that it implements
    definition: Pattern = UNSET  # finds each function's name in a text, as a group


@dataclass(eq=False, repr=False)
class Block:
    """A comment with an opener, a margin on each line and a closer."""

    opening: Pattern  # finds any opener; `opener` is the one that is written
    opener: str
    margin: str
    closer: str


@dataclass(eq=False, repr=False)
class LineLengthSetting:
    """Where a formatter or linter keeps its line length. The shortest that is set counts."""

    files: Words
    keys: Words  # with a dot between nested tables


@dataclass(eq=False, repr=False)
class DocRules:
    """`docs.toml`"""

    line_length: int
    mood: str
    line_length_settings: tuple[LineLengthSetting, ...] = ()
    opens_with_name: bool = False
    errors: dict[str, str] = field(default_factory=dict)  # when each is raised, going by its name

    # Comment syntax
    block: Block | None = None
    line_opening: Pattern = UNSET  # finds the mark of each line in a run of line comments
    line_mark: str = ""  # with it, a new comment is such a run
    openers: dict[str, str] = field(default_factory=dict)  # typing one offers a completion
    strings_with_code: Nodes = ()  # a function, and so a comment, can stand in these

    # The comments above a declaration
    comments: Nodes = ()
    doc: Pattern = UNSET  # a doc comment, or a line of one
    function_tag: Pattern = UNSET  # finds what only a function's comment has
    directive: Pattern = UNSET  # one for tools, which speaks of the line under it
    preamble: Pattern = UNSET  # one for the file
    apart: Pattern = UNSET  # one for something else
    aside: Pattern = UNSET  # a run that opens with this is a note
    spans_blank_line: bool = False  # a run counts with one blank line under it
    wrappers: Nodes = ()  # the comment goes above these nodes around a declaration
    lists: Nodes = ()  # wrappers that count only for their first item
    attached: Pattern = UNSET  # how the nodes before a declaration open, if they belong to it
    sets_apart: bool = False  # a documented function has a blank line above, and is not aligned

    # Conventions and habits. The first value of each is the default.
    cues: dict[str, Pattern] = field(default_factory=dict)  # a convention is read only if found
    habits: dict[str, dict[str, Pattern]] = field(default_factory=dict)  # each finds one use
    openings: Pattern = UNSET  # finds the opening words of doc comments, to tell their mood

    longest_summary: int = 120  # of a fact that stands in for one; less where it must fit a line
    wants_every_entry: bool = False  # the language's own tools warn of a missing one
    linter_files: Words = ()
    entry_linter: Pattern = UNSET  # finds in one of those a linter that does

    # What a comment need not or cannot say
    delegates: Pattern = UNSET  # finds that a comment leaves its entries to another one
    opaque: Pattern = UNSET  # finds that it describes other signatures than the source's
    placeholder: Pattern = UNSET  # finds a gap in a comment that a decorator may fill in
    plain_head: Pattern = UNSET  # has no decorator that might
    open_ended: Pattern = UNSET  # finds that a function takes arguments that it does not show
    implicit: Words = ()  # names that may have an entry without being in the signature
    has_overloads: bool = False  # a definition without a body is a signature of the next
    overload_head: Pattern = UNSET  # and so is one with this head
    undocumented_head: Pattern = UNSET  # such a definition leaves its comment to another
    lists_parameters: Pattern = UNSET  # finds that a class's comment describes its constructor
    property_head: Pattern = UNSET
    hidden_by_note: Pattern = UNSET  # finds a note at the end of a declaration's first line
    hidden_regions: Pattern = UNSET  # finds each note that starts one, with a group, or ends one

    # Programs that read comments
    pragma: Pattern = UNSET  # finds text that a tool acts on wherever it stands in a comment
    compiler_reads_entries: bool = False  # they change a function's type
    is_inherited: bool = False  # tools show a base's comment for a method that has none
    overloads_by_parameters: bool = False  # a method with other parameters overrides nothing
    published_preface: Pattern = UNSET  # finds the decorator of a route, a command or a tool
    published_bases: Pattern = UNSET  # classes whose methods are such
    publishing_calls: Words = ()  # the text before the names that a call makes such
    doc_reads: Words = ()  # the text with which a program reads a comment
    grammar_rule: Pattern = UNSET  # the name and parameters of a function whose comment is a rule


@dataclass(eq=False, repr=False)
class NameRules:
    """`names.toml`. A "place" is a node's parent and field, as `parent:field`."""

    case: str  # "snake" or "camel", unless the file's other functions say otherwise
    only_case: bool = False  # the file's habit never decides
    initialisms: str = ""  # written in capitals, unless the file does otherwise
    fixed: Pattern = UNSET  # names that the language fixes, besides constructors and operators
    kept_word: Pattern = UNSET  # finds a first word that tools act on, which a new name keeps
    implied_by_mark: dict[str, str] = field(default_factory=dict)  # a first word, by closing mark
    scopes: Nodes = ()  # their declarations share one set of names
    classes: Nodes = ()  # the scopes that hold members
    named_scopes: Nodes = ()  # types that share their names with methods declared elsewhere
    detached_methods: Nodes = ()  # those methods, which name their @owner
    class_methods: Nodes = ()  # their names are apart from those of an instance's methods
    package_wide: str = ""  # with it, a folder's files share names; a declaring line starts so
    declarations: Words = ()  # places that declare a name
    declaring_call: Pattern = UNSET  # what is called to declare methods
    declaring_arguments: Nodes = ()  # and the arguments that name them
    members: dict[str, str] = field(default_factory=dict)  # the place of `b` in `a.b`: a's field
    calls: Words = ()  # the place of `f` in `f()`
    implicit_self: bool = False  # `f()` in a method means a method of its class
