[
  (function_declaration) (function_expression) (generator_function_declaration)
  (generator_function) (arrow_function) (method_definition) (class_body)
] @scope
(return_statement) @return
(yield_expression) @yield
(throw_statement) @raise
[(variable_declarator) (assignment_expression)] @binding
[(string) (template_string) (number)] @literal
[(variable_declarator name: (_) @changed) (assignment_expression left: (_) @changed)
 (augmented_assignment_expression left: (_) @changed) (update_expression argument: (_) @changed)
 (for_in_statement left: (_) @changed) (catch_clause parameter: (_) @changed)]
