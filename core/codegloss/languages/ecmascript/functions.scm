; What JavaScript and TypeScript share.
(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(method_definition name: [(property_identifier) (private_property_identifier)] @name) @function
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression)] @callable) @function
(pair
  key: (property_identifier) @name
  value: [(arrow_function) (function_expression)] @callable) @function
(assignment_expression
  left: (member_expression property: (_) @name)
  right: [(arrow_function) (function_expression)] @callable) @function

((variable_declarator name: (identifier) @name value: (generator_function) @callable) @function
  (#set! unlisted))
((pair key: (property_identifier) @name value: (generator_function) @callable) @function
  (#set! unlisted))
((assignment_expression
  left: (member_expression property: (_) @name)
  right: (generator_function) @callable) @function
  (#set! unlisted))
((assignment_expression
  left: (identifier) @name
  right: [(arrow_function) (function_expression) (generator_function)] @callable) @function
  (#set! unlisted))

; A module's anonymous default export goes by the name `default`.
((export_statement
  "default" @name
  value: [(arrow_function) (function_expression) (generator_function)] @callable) @function
  (#set! unlisted))

; React's wrappers give back a function that is called like the one inside.
((variable_declarator
  name: (identifier) @name
  value: (call_expression
    function: [(identifier) (member_expression)] @wrapper
    arguments: (arguments . [(arrow_function) (function_expression)] @callable))) @function
  (#match? @wrapper "^(React\\.)?(memo|forwardRef|useCallback)$")
  (#set! unlisted))

[(class_declaration name: (_) @owner)
 (class name: (_) @owner)] @members
