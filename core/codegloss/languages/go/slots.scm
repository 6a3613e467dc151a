; Where a value (@slot) is taken as some type: that of @like, of a parameter of @callee, of the
; function's result, or of a @key or element of @container.

(var_spec type: (_) @like value: (expression_list (_) @slot))
(assignment_statement left: (_) @like right: (expression_list (_) @slot))
(send_statement channel: (_) @like value: (_) @slot)
(type_assertion_expression operand: (_) @slot type: (_) @like)
(type_switch_statement value: (_) @slot (type_case type: (_) @like))
(call_expression function: (_) @callee arguments: (argument_list (_) @slot))
(return_statement (expression_list (_) @slot))
(composite_literal type: (_) @container body: (_ (literal_element (_) @slot)))
(composite_literal type: (_) @container body: (_ (keyed_element key: (_) @key value: (_ (_) @slot))))
