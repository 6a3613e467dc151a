; include: ecmascript/functions.scm

(public_field_definition
  name: (_) @name
  value: [(arrow_function) (function_expression)] @callable) @function

; A property of a function type may have a comment that goes stale, but it needs none.
(([(property_signature name: (property_identifier) @name type: (_ (function_type) @callable))
   (public_field_definition name: (_) @name type: (_ (function_type) @callable) !value)] @function)
  (#set! unlisted) (#set! incidental))
((variable_declarator
  name: (identifier) @name
  value: [(satisfies_expression . (parenthesized_expression [(arrow_function) (function_expression)] @callable))
          (as_expression . (parenthesized_expression [(arrow_function) (function_expression)] @callable))]) @function
  (#set! unlisted) (#set! incidental))

((function_signature name: (_) @name) @function (#set! unlisted))
((abstract_method_signature name: (property_identifier) @name) @function (#set! unlisted))
((class_body (method_signature name: (property_identifier) @name) @function) (#set! unlisted))
((interface_body (method_signature name: (property_identifier) @name) @function) (#set! unlisted))

[(abstract_class_declaration name: (_) @owner)
 (module name: (_) @owner)
 (interface_declaration name: (_) @owner)
 (enum_declaration name: (_) @owner)] @members
