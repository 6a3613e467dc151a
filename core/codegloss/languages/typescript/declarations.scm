[(class_declaration name: (_) @name) (abstract_class_declaration name: (_) @name)
 (interface_declaration name: (_) @name) (enum_declaration name: (_) @name)
 (type_alias_declaration name: (_) @name)] @type
[(public_field_definition name: (_) @name) (property_signature name: (_) @name)] @field
