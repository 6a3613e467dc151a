(package_clause (package_identifier) @name) @module
; A lone declaration has its comment above the keyword, and one in a group above itself.
(type_declaration "type" . (_ name: (_) @name) @type) @doc
(type_declaration "(" (_ name: (_) @name) @type)
(const_declaration "const" . (const_spec . name: (_) @name) @constant) @doc
(const_declaration "(" (const_spec . name: (_) @name) @constant)
(field_declaration . name: (_) @name) @field
