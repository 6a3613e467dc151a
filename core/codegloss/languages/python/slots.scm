(assignment type: (_) @like right: (_) @slot)
(assignment left: (_) @like !type right: (_) @slot)
(typed_default_parameter type: (_) @like value: (_) @slot)
; In `Base.method(self, …)` the positions are shifted.
((call function: (_) @callee arguments: (argument_list (_) @slot)) @_call
  (#not-match? @_call "^([\\w.]*\\.)?[A-Z]\\w*\\.\\w+\\(\\s*self\\b"))
(call function: (_) @callee arguments: (argument_list (keyword_argument name: (_) @key value: (_) @slot)))
(return_statement (_) @slot)
(list (_) @slot) @inside
((call function: (identifier) @_call arguments: (argument_list . (_) @like . (_) @slot)) (#eq? @_call "isinstance"))
