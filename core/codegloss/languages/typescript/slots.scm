(variable_declarator type: (_) @like value: (_) @slot)
(public_field_definition type: (_) @like value: (_) @slot)
(required_parameter type: (_) @like value: (_) @slot)
(assignment_expression left: (_) @like right: (_) @slot)
(as_expression . (_) @slot . (_) @like)
(satisfies_expression . (_) @slot . (_) @like)
(call_expression function: (_) @callee arguments: (arguments (_) @slot))
(new_expression constructor: (_) @callee arguments: (arguments (_) @slot))
(return_statement (_) @slot)
(arrow_function body: (_) @slot)
(array (_) @slot) @inside
(object (pair key: (_) @key value: (_) @slot)) @inside
(object (method_definition name: (_) @key) @slot) @inside
