; Where text names a member: @key is the name and @object what it is looked up on.

((call function: (_) @_call arguments: (argument_list . (_) @object . (_) @key))
  (#match? @_call "(^|\\.)(getattr|getattr_static)$"))
((call function: (_) @_call arguments: (argument_list . (_) @object . (_) @key))
  (#match? @_call "(^|\\.)((has|del)attr|patch\\.object|spy)$") (#set! probe))
((call function: (_) @_call arguments: (argument_list . (_) @object . (_) @key))
  (#match? @_call "(^|\\.)(setattr|__setattr__)$") (#set! probe) (#set! fills))
((call
  function: (attribute object: [(attribute object: (_) @object) (call arguments: (_ . (_) @object))]) @_call
  arguments: (argument_list [(identifier) (dictionary_splat)] @key))
  (#match? @_call "(^vars\\(.*|__dict__)\\.update$") (#set! probe) (#set! fills))
((call function: (attribute object: (_) @object attribute: (_) @_call) arguments: (argument_list . (_) @key))
  (#any-of? @_call "__getattribute__" "__getattr__"))
((call function: (_) @_call arguments: (argument_list . (_) @key))
  (#match? @_call "(^|\\.)(methodcaller|attrgetter)$"))
((subscript value: (call function: (identifier) @_call) @object subscript: (_) @key)
  (#eq? @_call "globals"))
((call function: (attribute object: (call function: (identifier) @_call) @object) arguments: (argument_list . (_) @key))
  (#eq? @_call "globals"))
(keyword_pattern . (identifier) @key)
(case_pattern (dotted_name (identifier) . (identifier) @key))
((assignment left: (identifier) @_name right: (_ (string) @key))
  (#any-of? @_name "__slots__" "__match_args__") (#set! on_self))

((assignment left: (identifier) @_name right: (_) @key) (#eq? @_name "__all__") (#set! role export))
((augmented_assignment left: (identifier) @_name right: (_) @key) (#eq? @_name "__all__") (#set! role export))
((call function: (attribute object: (identifier) @_name) arguments: (_) @key) (#eq? @_name "__all__") (#set! role export))

((call function: (_) @_call arguments: (argument_list . (_) @key))
  (#match? @_call "(^|\\.)patch$|monkeypatch\\.(set|del)attr$") (#set! role path))

((call function: (_) @_call arguments: (argument_list (keyword_argument name: (_) @_name value: (_) @key)))
  (#match? @_call "(^|\\.)patch$") (#eq? @_name "target") (#set! role path))
((keyword_argument name: (_) @_name value: (_) @key)
  (#any-of? @_name "attribute" "spec" "spec_set" "methodName") (#set! role doubt))
((call function: (_) @_call arguments: (argument_list . (_) @key))
  (#match? @_call "(^|\\.)url_(path_)?for$") (#set! role doubt))

; Code in a string, and namespaces that cannot be followed.
((call function: (_) @_call arguments: (argument_list) @key)
  (#match? @_call "^(eval|exec|compile|(timeit\\.)?timeit|c?[pP]rofile\\.run)$|(^|\\.)(patch\\.multiple|attrgetter)$")
  (#set! role doubt))
((subscript value: (_) @_space subscript: (string) @key)
  (#match? @_space "^(locals|vars)\\(|__dict__$") (#set! role doubt))
((call function: (identifier) @_call arguments: (argument_list (_) (_) (_) @key .))
  (#eq? @_call "type") (#set! role doubt))
((call function: (_) @_call arguments: (argument_list (_) @key))
  (#match? @_call "(^(locals|vars)\\(.*|__dict__)\\.(update|setdefault|get|pop)$|^globals\\(\\)\\.update$|(^|\\.)new_class$")
  (#set! role doubt))
((call function: (_) @_call arguments: (argument_list . (_) @_space (_) @key))
  (#match? @_call "patch\\.dict$") (#match? @_space "^(globals|vars)\\(|__dict__$") (#set! role doubt))
((_ left: (attribute attribute: (_) @_space) right: (_) @key) (#eq? @_space "__dict__") (#set! role doubt))
((call function: (attribute object: (string) @key attribute: (_) @_call))
  (#eq? @_call "format") (#match? @key "\\{\\w*\\.\\w") (#set! role doubt))

; Attributes of objects that no class describes.
((call function: (_) @_call arguments: (argument_list) @key)
  (#match? @_call "(namedtuple|NamedTuple|Namespace|make_dataclass|Enum|Mock|configure_mock|add_argument)$")
  (#set! role rival))

(subscript subscript: (string) @key (#set! role data))
(comparison_operator (string) @key (#set! role data))
; An unknown helper that is handed an object and the name of its method.
(argument_list [(identifier) (attribute)] @object . (string) @key (#set! role suspect))
(call function: (identifier) @object arguments: (argument_list . (string) @key .) (#set! role suspect))
(decorator (call arguments: (_) @key) (#set! role suspect) (#set! on_self))

; Code that lists members, and code that files a function under the name that it carries.
((call function: (_) @_call arguments: (argument_list . (_) @object)) @key
  (#match? @_call "^(dir|vars)$|(^|\\.)getmembers(_static)?$") (#set! role listing))
((attribute object: (_) @object attribute: (_) @_name) @key (#eq? @_name "__dict__") (#set! role listing))
((call) @object @key (#eq? @key "globals()") (#set! role listing))
([(pair key: (_) @key) (subscript subscript: (_) @key) (tuple . (_) @key) (comparison_operator (_) @key)
  (assignment right: (_) @key)]
  (#match? @key "^(\\w+ or )?\\w+\\.__(qual)?name__(\\.\\w+\\(\\))?$") (#not-match? @key "(cls|class|type)\\.") (#set! role own_name))
((call function: (attribute attribute: (_) @_call) arguments: (argument_list . (attribute) @key))
  (#eq? @_call "setdefault") (#match? @key "\\.__(qual)?name__$") (#set! role own_name))
([
  (assignment left: (subscript subscript: (_) @key) right: (identifier))
  (pair key: (_) @key value: (identifier))
  (call function: (attribute attribute: (_) @_call (#eq? @_call "setdefault")) arguments: (_ . (_) @key . (identifier)))
] (#match? @key "^(\\w+ or )?\\w+\\.__name__") (#set! role own_name) (#set! files))
