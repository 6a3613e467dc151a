(method_declaration name: (_) @name) @function
(constructor_declaration name: (_) @name) @function

[(class_declaration name: (_) @owner)
 (interface_declaration name: (_) @owner)
 (enum_declaration name: (_) @owner)
 (record_declaration name: (_) @owner)] @members
