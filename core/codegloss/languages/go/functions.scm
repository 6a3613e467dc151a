(function_declaration name: (_) @name) @function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner)?)
  name: (_) @name) @function

((method_elem name: (_) @name) @function (#set! unlisted))
