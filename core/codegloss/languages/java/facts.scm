[(lambda_expression) (class_body)] @scope
(return_statement) @return
(throw_statement) @raise
[(variable_declarator) (assignment_expression)] @binding
[(string_literal) (decimal_integer_literal)] @literal
[(variable_declarator name: (_) @changed) (assignment_expression left: (_) @changed)
 (update_expression (_) @changed) (enhanced_for_statement name: (_) @changed)
 (catch_formal_parameter name: (_) @changed) (instanceof_expression name: (_) @changed)]
