((call_expression function: (selector_expression field: (_) @_call) arguments: (argument_list . (_) @key))
  (#eq? @_call "MethodByName"))
((selector_expression field: (_) @key) (#eq? @key "NumMethod") (#set! role listing))
; Mocks and remote calls.
((call_expression function: (selector_expression field: (_) @_call) arguments: (_) @key)
  (#match? @_call "^(On|Assert(Not)?Called|AssertNumberOfCalls|MethodCalled|Call|RecordCall\\w*)$") (#set! role doubt))
