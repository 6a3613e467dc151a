(package_clause (_) @package)
(import_spec name: (package_identifier)? @alias path: (_) @define @module (#set! named "<import>"))
(import_spec name: (dot) path: (_) @star @module)
(import_spec name: (package_identifier) @label)
(package_clause (_) @label)

(function_declaration name: (_) @define result: (_)? @returns) @value @scope.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @holder))
  name: (_) @define
  result: (_)? @returns) @value @scope.function
((method_elem name: (_) @define result: (_)? @returns) @value @scope.function (#set! member))
(func_literal result: (_)? @returns) @scope.function
(function_type result: (_)? @returns) @scope.function
(function_declaration name: (_) @define !body (#set! pinned "its body is written outside Go"))
[
  (block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
  (expression_case) (type_case) (communication_case) (default_case)
] @scope.block
(parameter_declaration type: (_) @outer)
(function_declaration result: (_) @outer)
(method_declaration result: (_) @outer)

((struct_type) @scope.class (#set! open))
((interface_type) @scope.interface (#set! open))
(type_spec name: (_) @define type: [(struct_type) (interface_type)] @value)
((type_spec
  name: (_) @define
  type: [(type_identifier) (qualified_type) (generic_type) (slice_type) (array_type) (map_type)] @base)
  @value @scope.class (#set! open) (#set! fields_only))
((type_spec name: (_) @define type: [(function_type) (channel_type) (pointer_type) (parenthesized_type)])
  @value @scope.class (#set! open))
(type_alias name: (_) @define type: (_) @value)
(function_declaration type_parameters: (_ (type_parameter_declaration name: (_) @define type: (_) @type)))
((type_spec name: (_) @define type_parameters: (_)) @scope.block (#set! outer))
(type_spec type_parameters: (_ (type_parameter_declaration name: (_) @define)))
(field_declaration name: (_) @define type: (_) @type (#set! member))
(field_declaration
  !name
  type: [
    (type_identifier) @define
    (qualified_type name: (_) @define)
    (generic_type type: (type_identifier) @define)
  ] @type
  (#set! member))
(field_declaration !name type: (_) @base)
(interface_type (type_elem . [(type_identifier) (qualified_type) (generic_type)] @base .))

(parameter_declaration name: (_) @define type: (_) @type)
(variadic_parameter_declaration name: (_) @define)
(var_spec name: (identifier) @define type: (_) @type) @after
(const_spec name: (identifier) @define type: (_)? @type) @after
((var_spec name: (identifier) @define value: (_) @values) @after)
((short_var_declaration left: (_ (identifier) @define) right: (_) @values) @after)
(range_clause left: (_ (identifier) @define) ":=") @after
(range_clause left: (_ (_) . (identifier) @define) ":=" right: (_) @each)
(receive_statement left: (_ (identifier) @define) ":=") @after
(type_switch_statement alias: (_ (identifier) @define) value: (_) @after)

; A function cannot be the key of a map, so this is a field.
(keyed_element key: (_ (identifier) @label))
