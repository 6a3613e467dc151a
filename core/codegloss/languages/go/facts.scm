(func_literal) @scope
(return_statement) @return
[(interpreted_string_literal) (raw_string_literal) (int_literal)] @literal
