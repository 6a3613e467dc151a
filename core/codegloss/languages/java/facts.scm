[(lambda_expression) (class_body)] @scope
(return_statement) @return
(throw_statement) @raise
[(variable_declarator) (assignment_expression)] @binding
