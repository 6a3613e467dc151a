; include: ecmascript/scopes.scm

((abstract_class_declaration name: (_) @define) @value @scope.class (#set! open))
((interface_declaration name: (_) @define) @value @scope.interface (#set! open))
(object_type) @scope.interface
(index_signature (mapped_type_clause) @base)
(enum_declaration name: (_) @define)
(type_alias_declaration name: (_) @define value: (_) @value (#set! outer)) @scope.block
(type_parameter name: (_) @define constraint: (_)? @type)
((internal_module name: (identifier) @define) @value @scope.class (#set! open) (#set! mixin))
((module name: (identifier) @define) @value @scope.class (#set! open) (#set! mixin))
((internal_module body: (_) @scope.block) (#set! inline))
((module body: (_) @scope.block) (#set! inline))
((module name: (string)) @scope.class (#set! mixin))
(extends_clause value: (_) @base)
(implements_clause (_) @base)
(extends_type_clause type: (_) @base)

(function_signature name: (_) @define return_type: (_)? @returns) @value @scope.function
((method_signature name: (_) @define return_type: (_)? @returns) @value @scope.function (#set! member))
((abstract_method_signature name: (_) @define return_type: (_)? @returns) @value @scope.function (#set! member))
(function_declaration return_type: (_) @returns) @scope.function
(function_expression return_type: (_) @returns) @scope.function
(arrow_function return_type: (_) @returns) @scope.function
(method_definition return_type: (_) @returns) @scope.function
((function_type return_type: (_) @returns) @scope.function (#set! same_self) (#set! signature))
[(constructor_type) (call_signature) (construct_signature)] @scope.block
(index_signature name: (_) @label)
(required_parameter name: (_) @label)

(public_field_definition name: (_) @define type: (_)? @type value: (_)? @value (#set! member))
(property_signature name: (_) @define type: (_)? @type (#set! member))
(public_field_definition "static" name: (_) @define (#set! static))
(method_signature "static" name: (_) @define (#set! static))
(method_signature ["get" "set"] name: (_) @define (#set! getter))
(method_signature name: (_) @define "?" (#set! optional))
(property_signature name: (_) @define "?" (#set! optional))
(method_definition (accessibility_modifier "private") name: (_) @define (#set! unshared))
(required_parameter [(accessibility_modifier) "readonly"] pattern: (_) @define type: (_)? @type
  (#set! member) (#set! outer) (#set! apart) (#set! pinned "a constructor parameter declares it"))
(optional_parameter [(accessibility_modifier) "readonly"] pattern: (_) @define type: (_)? @type
  (#set! member) (#set! outer) (#set! apart) (#set! pinned "a constructor parameter declares it"))

(variable_declarator name: (identifier) @define type: (_) @type)
(required_parameter pattern: (identifier) @define type: (_) @type)
(optional_parameter pattern: (identifier) @define type: (_) @type)
(required_parameter
  pattern: (object_pattern [
    (shorthand_property_identifier_pattern) @define @imported
    (object_assignment_pattern left: (_) @define @imported)
    (pair_pattern key: (property_identifier) @imported value: (identifier) @define)
    (pair_pattern key: (property_identifier) @imported value: (assignment_pattern left: (identifier) @define))
  ])
  type: (_) @source
  (#set! of_type))
(call_expression
  function: (member_expression object: (_) @each property: (_) @_name)
  arguments: (arguments . (arrow_function parameters: (_ . (required_parameter pattern: (identifier) @define))))
  (#any-of? @_name "forEach" "map" "filter" "flatMap" "find" "findIndex" "some" "every"))

(import_require_clause (identifier) @define source: (_) @value @module)
(import_alias . (identifier) @define . (_) @value)
(export_statement "=" @define (_) @value (#set! named "<exports>") (#set! export))
(program) @modern
