((class name: [(constant) @define (scope_resolution scope: (_)? @holder name: (_) @define)] @outer)
  @value @scope.class (#set! open))
((module name: [(constant) @define (scope_resolution scope: (_)? @holder name: (_) @define)] @outer)
  @value @scope.class (#set! open) (#set! mixin))
(class superclass: (superclass (_) @base) @outer)
((call receiver: (constant) @base method: (_) @_call) @scope.class
  (#any-of? @base "Struct" "Data") (#any-of? @_call "new" "define") (#set! closure))
((call receiver: (constant) @_class method: (_) @_call arguments: (argument_list . (_) @base @outer)?) @scope.class
  (#any-of? @_class "Class" "Module") (#eq? @_call "new") (#set! closure))
((call receiver: (constant) @_class method: (_) @_call block: (_) @scope.block)
  (#any-of? @_class "Struct" "Data" "Class" "Module") (#any-of? @_call "new" "define") (#set! inline))
((call !receiver method: (_) @_call arguments: (argument_list (_) @base))
  (#any-of? @_call "include" "prepend" "extend"))
((call receiver: (_) @heir method: (_) @_call arguments: (argument_list [(constant) (scope_resolution) (self)] @base))
  (#any-of? @_call "include" "prepend" "extend"))
((call receiver: (_) @heir arguments: (argument_list . (simple_symbol) @_call (_) @base))
  (#any-of? @_call ":include" ":prepend" ":extend"))

((method name: (_) @define) @value @scope.function (#set! method) (#set! member))
((singleton_method object: (_) @holder @outer name: (_) @define) @value @scope.function (#set! method))
((singleton_class value: (self)) @scope.block (#set! inline) (#set! static))
((singleton_class value: (_) @_object) @scope.block (#not-eq? @_object "self") (#set! other_self))
[(block) (do_block) (lambda)] @scope.block
((call method: (_) @_call block: (_) @scope.block) (#match? @_call "^(instance|class|module)_(eval|exec)$")
  (#set! other_self))

(alias name: (_) @define (#set! method) (#set! member))
((call !receiver method: (_) @_call arguments: (argument_list . [(simple_symbol) (string)] @define))
  (#any-of? @_call "alias_method" "define_method") (#set! method) (#set! member) (#set! hoisted))
((call !receiver method: (_) @_call arguments: (argument_list [(simple_symbol) (string)] @define))
  (#match? @_call "^[cm]?attr(_reader|_accessor)?$")
  (#set! method) (#set! member) (#set! pinned "an attribute reads the variable of this name"))
((call !receiver method: (_) @_call arguments: (argument_list (simple_symbol) @define))
  (#any-of? @_call "attr_writer" "attr_accessor") (#set! member) (#set! prefix "@"))
((call receiver: (constant) @_class arguments: (argument_list (simple_symbol) @define))
  (#any-of? @_class "Struct" "Data") (#set! method) (#set! member) (#set! pinned "it is a field of a struct"))

(assignment left: (constant) @define right: (_) @value)
(assignment left: (instance_variable) @define right: (_) @value (#set! member) (#set! on_self))
(operator_assignment left: (instance_variable) @define right: (_) @value (#set! member) (#set! on_self))
(left_assignment_list (instance_variable) @define (#set! member) (#set! on_self))
(assignment left: (identifier) @define @after right: (_) @value (#set! assigns) (#set! sealed))
(operator_assignment left: (identifier) @define @after right: (_) @value (#set! assigns) (#set! sealed))
(left_assignment_list [(identifier) (rest_assignment) (destructured_left_assignment)] @define @after
  (#set! assigns) (#set! sealed))
(for pattern: (identifier) @define @after (#set! assigns) (#set! sealed))
(exception_variable (identifier) @define @after (#set! assigns) (#set! sealed))
(in_clause pattern: (_) @define @after (#set! assigns) (#set! sealed))
(match_pattern pattern: (_) @define @after (#set! assigns) (#set! sealed))
(test_pattern pattern: (_) @define @after (#set! assigns) (#set! sealed))
(keyword_pattern key: (hash_key_symbol) @define @after !value (#set! assigns) (#set! sealed))
[(method_parameters) (block_parameters) (lambda_parameters)] @define

(setter name: (_) @label)
(assignment left: (call method: (_) @label))
(left_assignment_list (call method: (_) @label))
; `a.b += 1` also calls `b=`.
(operator_assignment left: (call method: (_) @pinned))
(pair key: (hash_key_symbol) !value) @shorthand
; Bare words that name a method and do not call it.
(alias alias: (_) @spelt)
(undef (_) @spelt)
