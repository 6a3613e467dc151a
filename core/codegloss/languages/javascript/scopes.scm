; include: ecmascript/scopes.scm

(class_heritage (_) @base @outer)
(field_definition property: (_) @define value: (_)? @value (#set! member))
(field_definition "static" property: (_) @define (#set! static))
