; include: ecmascript/functions.scm

(public_field_definition
  name: (_) @name
  value: [(arrow_function) (function_expression)] @callable) @function

((function_signature name: (_) @name) @function (#set! unlisted))
((abstract_method_signature name: (property_identifier) @name) @function (#set! unlisted))
((class_body (method_signature name: (property_identifier) @name) @function) (#set! unlisted))
((interface_body (method_signature name: (property_identifier) @name) @function) (#set! unlisted))

[(abstract_class_declaration name: (_) @owner)
 (module name: (_) @owner)
 (interface_declaration name: (_) @owner)
 (enum_declaration name: (_) @owner)] @members
