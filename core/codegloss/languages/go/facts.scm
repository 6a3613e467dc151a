(func_literal) @scope
(return_statement) @return
