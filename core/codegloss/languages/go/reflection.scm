((call_expression function: (selector_expression field: (_) @_call) arguments: (argument_list . (_) @key))
  (#eq? @_call "MethodByName"))
