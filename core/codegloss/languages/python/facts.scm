; What lies in a @scope belongs to another function. A @binding gives a local variable a value.
[(function_definition) (lambda) (class_definition)] @scope
(return_statement) @return
(yield) @yield
(raise_statement) @raise
(assignment) @binding
[(string) (integer)] @literal
