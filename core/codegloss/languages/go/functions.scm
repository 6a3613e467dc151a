(function_declaration name: (_) @name) @function
(method_declaration name: (_) @name) @function

((method_elem name: (_) @name) @function (#set! unlisted))
