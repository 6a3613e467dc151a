(func_literal) @scope
(return_statement) @return
[(interpreted_string_literal) (raw_string_literal) (int_literal)] @literal
[(assignment_statement left: (_) @changed) (short_var_declaration left: (_) @changed)
 (var_spec name: (_) @changed) (range_clause left: (_) @changed)
 (inc_statement (_) @changed) (dec_statement (_) @changed) (receive_statement left: (_) @changed)
 (type_switch_statement alias: (_) @changed) (unary_expression operator: "&" operand: (identifier) @changed)]
