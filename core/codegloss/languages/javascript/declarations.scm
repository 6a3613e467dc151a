(class_declaration name: (_) @name) @type
