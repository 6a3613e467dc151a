; include: ecmascript/functions.scm

((field_definition
  property: [(property_identifier) (private_property_identifier)] @name
  value: [(arrow_function) (function_expression)] @callable) @function
  (#set! unlisted))
