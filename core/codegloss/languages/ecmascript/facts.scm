[
  (function_declaration) (function_expression) (generator_function_declaration)
  (generator_function) (arrow_function) (method_definition) (class_body)
] @scope
(return_statement) @return
(yield_expression) @yield
(throw_statement) @raise
[(variable_declarator) (assignment_expression)] @binding
[(string) (template_string) (number)] @literal
