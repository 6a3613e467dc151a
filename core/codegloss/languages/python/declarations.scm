(module) @module @doc
(class_definition name: (_) @name) @type
