; What JavaScript and TypeScript share.

[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)] @scope.block
[(function_expression) (generator_function)] @scope.function
((arrow_function body: (_) @result) @scope.function (#set! same_self))
(function_declaration name: (_) @define) @value @scope.function
(generator_function_declaration name: (_) @define) @value @scope.function
((function_expression name: (_) @define) @value (#set! inner))
((generator_function name: (_) @define) @value (#set! inner))
(return_statement (_) @result)
(yield_expression) @result
(formal_parameters) @define
(arrow_function parameter: (_) @define)
(catch_clause parameter: (_) @define)

((class_declaration name: (_) @define) @value @scope.class (#set! open))
(class) @scope.class
((class name: (_) @define) @value (#set! inner))
((method_definition name: [(property_identifier) (private_property_identifier) (string)] @define)
  @value (#set! member))
((method_definition name: (computed_property_name (string) @define)) @value (#set! member))
((method_definition name: (computed_property_name) @define) @value (#set! member) (#set! named "<computed>"))
(method_definition) @scope.function
(method_definition "static" name: (_) @define (#set! static))
(method_definition "get" name: (_) @define (#set! getter))
(method_definition "set" name: (_) @define (#set! empty))

(object) @scope.object
(object (spread_element (_) @base))
(pair key: [(property_identifier) @define (string) @define (computed_property_name (string) @define)]
  value: (_) @value (#set! member))
((shorthand_property_identifier) @define @value @shorthand (#set! member))
(assignment_expression
  left: [
    (member_expression object: (_) @holder property: (_) @define)
    (subscript_expression object: (_) @holder index: (string) @define)
  ] @_left
  right: (_) @value
  (#not-eq? @_left "module.exports"))
(augmented_assignment_expression
  left: (member_expression object: (_) @holder property: (_) @define)
  ["??=" "||="]
  right: (_) @value)
((call_expression function: (member_expression) @_call arguments: (arguments . (_) @holder . (string) @define))
  (#eq? @_call "Object.defineProperty"))

; Inheritance by prototypes and mixins.
((call_expression function: (member_expression) @_call arguments: (arguments . (_) @base)) @scope.object
  (#eq? @_call "Object.create"))
((assignment_expression left: (member_expression object: (_) @heir property: (_) @_name) right: (_) @base)
  (#any-of? @_name "prototype" "__proto__"))
((call_expression function: (_) @_call arguments: (arguments . (_) @heir . (_) @base))
  (#match? @_call "^([\\w$]+\\.)?(inherits|setPrototypeOf)$"))
((call_expression function: (_) @_call arguments: (arguments . (_) @heir (_) @base))
  (#match? @_call "^([\\w$]+\\.)?(assign|extend|mixin)$") (#match? @heir "(prototype|exports)$"))
((call_expression
  function: (member_expression object: (identifier) @base property: (_) @_name)
  arguments: (arguments . (this) @heir))
  (#any-of? @_name "call" "apply") (#match? @base "^[A-Z]"))

(lexical_declaration (variable_declarator name: (_) @define))
(variable_declaration (variable_declarator name: (_) @define) (#set! hoisted))
(variable_declarator name: (identifier) @define value: (_) @value)
(variable_declarator name: (identifier) @define !value (#set! empty))
(for_in_statement kind: ["let" "const"] left: (_) @define)
(for_in_statement kind: "var" left: (_) @define (#set! hoisted))
(for_in_statement !kind left: (_) @define (#set! assigns))
(for_in_statement left: (identifier) @define "of" right: (_) @each)
(assignment_expression left: [(identifier) (object_pattern) (array_pattern)] @define right: (_) @value
  (#not-eq? @define "exports") (#set! assigns))
(augmented_assignment_expression left: (identifier) @define right: (_) @value (#set! assigns))
(call_expression
  function: (member_expression object: (_) @each property: (_) @_name)
  arguments: (arguments . (arrow_function parameter: (identifier) @define))
  (#any-of? @_name "forEach" "map" "filter" "flatMap" "find" "findIndex" "some" "every"))

([(pair key: (_) @_key value: (identifier) @_value) (pair_pattern key: (_) @_key value: (identifier) @_value)]
  @longhand (#eq? @_key @_value))
; Syntax that is no older than the shorthand.
[(lexical_declaration) (arrow_function) (class_body) (object_pattern) (import_statement) (export_statement)] @modern

(shorthand_property_identifier_pattern) @taken @shorthand
(pair_pattern key: (property_identifier) @taken)
(variable_declarator
  name: (object_pattern [
    (shorthand_property_identifier_pattern) @define @imported
    (object_assignment_pattern left: (_) @define @imported)
    (pair_pattern key: (property_identifier) @imported value: (identifier) @define)
    (pair_pattern key: (property_identifier) @imported value: (assignment_pattern left: (identifier) @define))
  ])
  value: (_) @source)

(import_statement (import_clause (identifier) @define) source: (_) @source @module (#set! import))
(import_statement (import_clause (namespace_import (identifier) @define)) source: (_) @value @module)
(import_statement
  (import_clause (named_imports [
    (import_specifier name: (_) @define @imported !alias)
    (import_specifier name: _ @imported alias: (_) @define)
  ]))
  source: (_) @source @module
  (#set! import))
((call_expression function: (_) @_call arguments: (arguments . (_) @path)) @module
  (#any-of? @_call "require" "import" "jest.requireActual" "vi.importActual"))

(export_statement "export" . declaration: (_) @exported)
(export_statement "default" @define [declaration: (_) value: (_)] @value (#set! export))
(export_statement
  (export_clause [
    (export_specifier name: (_) @define @value !alias)
    (export_specifier name: (_) @value alias: _ @define)
  ])
  !source
  (#set! export))
(export_statement
  (export_clause [
    (export_specifier name: _ @define @imported !alias)
    (export_specifier name: _ @imported alias: _ @define)
  ])
  source: (_) @source @module
  (#set! export) (#set! import))
(export_statement (namespace_export (_) @define) source: (_) @value @module (#set! export))
(export_statement "*" source: (_) @star @module)
((assignment_expression left: (member_expression) @define right: (_) @value)
  (#eq? @define "module.exports") (#set! named "<exports>") (#set! export))
((member_expression object: (identifier) @_name) @exports (#eq? @_name "module") (#eq? @exports "module.exports"))
((member_expression object: (identifier) @exports) (#eq? @exports "exports"))
