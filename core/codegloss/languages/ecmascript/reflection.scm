(subscript_expression object: (_) @object index: (_) @key)
(binary_expression left: (string) @key operator: "in" right: (_) @object (#set! probe))
((call_expression function: (_) @_call arguments: (arguments . (_) @object . (_) @key))
  (#match? @_call "(^|\\.)(spyOn|spy|stub|replace(Getter|Property)|mock\\.method|hasOwn|hasOwnProperty\\.call|getOwnPropertyDescriptor|Reflect\\.(get|set|has))$")
  (#set! probe))
((call_expression function: (member_expression object: (_) @object property: (_) @_call) arguments: (arguments . (_) @key))
  (#eq? @_call "hasOwnProperty") (#set! probe))

((call_expression function: (identifier) @_call arguments: (_) @key)
  (#any-of? @_call "eval" "Function") (#set! role doubt))
((new_expression constructor: (identifier) @_call arguments: (_) @key) (#eq? @_call "Function") (#set! role doubt))
((call_expression function: (member_expression) @_call arguments: (arguments . (_) @object . (_) @key))
  (#match? @_call "^(jest|vi)\\.(mock|doMock)$|^Object\\.defineProperties$") (#set! role doubt))
((call_expression function: (_) @_call arguments: (_) @key)
  (#match? @_call "^proxyquire|\\.__[gs]et__$") (#set! role doubt))
(binary_expression [left: (string) right: (string)] @key operator: ["===" "!==" "==" "!="] (#set! role data))
(arguments [(identifier) (member_expression) (this)] @object . (string) @key (#set! role suspect))

; Code that lists members, and code that files a function under the name that it carries.
((call_expression function: (_) @_call arguments: (arguments . (_) @object)) @key
  (#match? @_call "^Object\\.(keys|entries|getOwnProperty(Names|Descriptors))$|^Reflect\\.ownKeys$") (#set! role listing))
(for_in_statement "in" right: (_) @object @key (#set! role listing))
([
  (assignment_expression left: (subscript_expression object: (_) @object index: (member_expression object: (_) @_named) @key) right: (_) @_value)
  (pair key: (computed_property_name (member_expression object: (_) @_named) @key) value: (_) @_value)
  (array . (member_expression object: (_) @_named) @key . (_) @_value)
  (arguments . (member_expression object: (_) @_named) @key . (_) @_value)
] (#match? @key "\\.name$") (#eq? @_named @_value) (#set! role own_name))
