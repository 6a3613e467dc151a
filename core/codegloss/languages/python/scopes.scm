; Scopes and definitions, for rename. docs/rename.md explains the captures and flags.

(function_definition name: (_) @define return_type: (_)? @returns) @value @scope.function
(lambda body: (_) @result) @scope.function
((class_definition name: (_) @define) @value @scope.class (#set! open))
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope.block
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call) (list_splat) (conditional_expression)] @base))
(return_statement (_) @result)
(yield) @result

; Evaluated before the scope is entered.
(class_definition superclasses: (_) @outer)
(function_definition return_type: (_) @outer)
(default_parameter value: (_) @outer)
(typed_default_parameter type: (_) @outer value: (_) @outer)
(typed_parameter type: (_) @outer)
(list_comprehension body: (_) . (for_in_clause right: (_) @outer))
(set_comprehension body: (_) . (for_in_clause right: (_) @outer))
(dictionary_comprehension body: (_) . (for_in_clause right: (_) @outer))
(generator_expression body: (_) . (for_in_clause right: (_) @outer))

(decorated_definition (decorator) @_decorator definition: (function_definition name: (_) @define)
  (#match? @_decorator "(?i)property\\s*$|\\.(setter|getter|deleter)\\s*$") (#set! getter))
(decorated_definition (decorator) @_decorator definition: (function_definition name: (_) @define)
  (#not-match? @_decorator "^@(staticmethod|classmethod|property)\\s*$") (#set! wrapped))
(decorated_definition (decorator) @_decorator definition: (function_definition name: (_) @define)
  (#match? @_decorator "^@([\\w.]+\\.)?(fixture|command|group|\\w*task|route|hookimpl|hookspec|simple_tag|inclusion_tag|tag|filter|template_filter|action|tool|expose|event|listen(er)?|Slot|pyqtSlot)\\b|^@(\\w+\\.)?register\\w+|^@register\\b")
  (#set! pinned "its decorator publishes it under its name"))

([(parameters) (lambda_parameters)] @define (#set! pinned "a parameter has this name too"))
(typed_parameter (identifier) @define type: (_) @type)
(typed_default_parameter name: (_) @define type: (_) @type)
(parameters . (identifier) @define (#eq? @define "self") (#set! self instance))
(parameters . (identifier) @define (#eq? @define "cls") (#set! self class))
((call function: (identifier) @_name) @self (#eq? @_name "super"))

(assignment left: (_) @define type: (_)? @type right: (_)? @value)
(assignment left: (attribute object: (_) @holder attribute: (_) @define) type: (_)? @type right: (_)? @value)
(pattern_list (attribute object: (_) @holder attribute: (_) @define))
(augmented_assignment left: (identifier) @define (#set! empty))
(named_expression name: (_) @define value: (_) @value (#set! hoisted))
(for_statement left: (_) @define right: (_) @each)
(for_in_clause left: (_) @define right: (_) @each)
(as_pattern alias: (_) @define)
(except_clause value: (as_pattern . (_) @type alias: (as_pattern_target (identifier) @define)))
(as_pattern (case_pattern) (identifier) @define)
(case_pattern (dotted_name . (identifier) @define .))
(keyword_pattern (dotted_name . (identifier) @define .))
(splat_pattern (identifier) @define)
(type_alias_statement left: (type (identifier) @define) right: (_) @value)
(global_statement (identifier) @define (#set! lifts top) (#set! empty))
(nonlocal_statement (identifier) @define (#set! lifts) (#set! empty))

(import_statement name: (dotted_name . (identifier) @define @value @module)
  (#set! pinned "a module is imported under this name"))
(import_statement name: (aliased_import name: (_) @value @module alias: (_) @define))
(import_from_statement
  module_name: (_) @source @module
  name: [
    (dotted_name (identifier) @define @imported)
    (aliased_import name: (dotted_name (identifier) @imported) alias: (_) @define)
  ]
  (#set! import))
(import_from_statement module_name: (_) @star @module (wildcard_import))
((call function: (_) @_name arguments: (argument_list . (_) @path)) @module
  (#match? @_name "(^|\\.)(import_module|__import__)$"))
((subscript value: (attribute) @_name subscript: (_) @path) @module
  (#eq? @_name "sys.modules"))
((subscript value: (attribute) subscript: (identifier)) @exports (#eq? @exports "sys.modules[__name__]"))
((call function: (identifier) @_name) @exports (#eq? @_name "globals"))

(keyword_argument name: (_) @label)
; Bare words that name an attribute.
(keyword_pattern . (identifier) @spelt)
(case_pattern (dotted_name (identifier) . (identifier) @spelt))
(import_statement (dotted_name (identifier) @label))
