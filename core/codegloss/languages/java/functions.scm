(method_declaration name: (_) @name) @function
(constructor_declaration name: (_) @name) @function
