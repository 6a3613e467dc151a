[(method) (singleton_method) (lambda) (class) (module) (singleton_class)] @scope
((call method: (identifier) @_maker block: (_) @scope)
  (#any-of? @_maker "lambda" "proc" "define_method" "define_singleton_method"))
((call receiver: (constant) @_class block: (_) @scope) (#any-of? @_class "Proc" "Thread"))
(return) @return
(yield) @yield
((call !receiver method: (identifier) @_word) @raise (#any-of? @_word "raise" "fail"))
((identifier) @raise (#eq? @raise "raise"))
(assignment) @binding
[(string) (integer)] @literal
[(assignment left: (_) @changed) (operator_assignment left: (_) @changed)
 (block_parameters (_) @changed) (exception_variable (_) @changed) (for pattern: (_) @changed)]
