(function_definition name: (_) @name) @function
(class_definition name: (_) @owner) @members
