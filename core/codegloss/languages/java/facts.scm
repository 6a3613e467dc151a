[(lambda_expression) (class_body)] @scope
(return_statement) @return
(throw_statement) @raise
[(variable_declarator) (assignment_expression)] @binding
[(string_literal) (decimal_integer_literal)] @literal
