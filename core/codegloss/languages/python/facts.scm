; What lies in a @scope belongs to another function. A @binding gives a local variable a value.
[(function_definition) (lambda) (class_definition)] @scope
(return_statement) @return
(yield) @yield
(raise_statement) @raise
(assignment) @binding
[(string) (integer)] @literal
[(assignment left: (_) @changed) (augmented_assignment left: (_) @changed)
 (for_statement left: (_) @changed) (named_expression name: (_) @changed)
 (as_pattern alias: (_) @changed) (delete_statement (_) @changed)]
