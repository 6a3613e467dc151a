[(class_declaration name: (_) @name) (interface_declaration name: (_) @name)
 (enum_declaration name: (_) @name) (record_declaration name: (_) @name)] @type
(enum_constant name: (_) @name) @constant
(field_declaration type: (_) . (variable_declarator name: (_) @name)) @field
