(module name: (_) @name) @module
(class name: (_) @name) @type
(assignment left: (constant) @name) @constant
