(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration (scoped_identifier scope: (_) @source @module name: (_) @define @imported) .
  (#set! import) (#set! private))
(import_declaration "static" (scoped_identifier scope: (_) @source @module name: (_) @define @imported) .
  (#set! import) (#set! private) (#set! method))
(import_declaration [(identifier) (scoped_identifier)] @star @module (asterisk))

(class_declaration name: (_) @define) @value @scope.class
(interface_declaration name: (_) @define) @value @scope.class
(annotation_type_declaration name: (_) @define) @value @scope.class
(record_declaration name: (_) @define) @value @scope.class
((enum_declaration name: (_) @define) @value @scope.class (#set! extends "java.lang.Enum"))
(enum_declaration name: (_) @type body: (enum_body (enum_constant name: (_) @define)))
(enum_declaration name: (_) @base body: (enum_body (enum_constant body: (_) @scope.class)))
((object_creation_expression type: (_) @base arguments: (_) @outer (class_body)) @scope.class (#set! instance))
(superclass (_) @base)
(super_interfaces (type_list (_) @base))
(extends_interfaces (type_list (_) @base))
(type_parameter (type_identifier) @define (type_bound)? @type)

((method_declaration type: (_) @returns name: (_) @define) @value @scope.function (#set! method) (#set! same_self))
(method_declaration (modifiers "static") name: (_) @define (#set! method) (#set! static))
(method_declaration (modifiers "private") name: (_) @define (#set! method) (#set! unshared))
(method_declaration (modifiers "native") name: (_) @define
  (#set! method) (#set! pinned "native code implements it under this name"))
(method_declaration (modifiers [(marker_annotation name: (_) @_name) (annotation name: (_) @_name)]) name: (_) @define
  (#match? @_name "^(Bean|Json\\w+|Xml\\w+|Column|Id|\\w+To(One|Many)|FXML|JavascriptInterface|WebMethod|Managed\\w+|DataProvider|MethodSource)$")
  (#set! method) (#set! pinned "its annotation publishes it under its name"))
(annotation_type_element_declaration name: (_) @define
  (#set! method) (#set! pinned "it is an element of an annotation"))
(record_declaration parameters: (_ (formal_parameter name: (_) @define))
  (#set! method) (#set! pinned "it is a component of a record"))
([(constructor_declaration) (compact_constructor_declaration) (lambda_expression)] @scope.function (#set! same_self))
[
  (block) (for_statement) (enhanced_for_statement) (catch_clause) (switch_block)
  (try_with_resources_statement)
] @scope.block

(field_declaration type: (_) @type declarator: (_ name: (_) @define))
(constant_declaration type: (_) @type declarator: (_ name: (_) @define))
(local_variable_declaration type: (_) @type declarator: (_ name: (_) @define @after) (#not-eq? @type "var"))
(local_variable_declaration type: (_) @_type declarator: (_ name: (_) @define @after value: (_) @value) (#eq? @_type "var"))
(enhanced_for_statement type: (_) @type name: (_) @define (#not-eq? @type "var"))
(enhanced_for_statement name: (_) @define value: (_) @each @after)
(resource type: (_) @type name: (_) @define (#not-eq? @type "var"))
(resource name: (_) @define value: (_) @value)
(formal_parameter type: (_) @type name: (_) @define)
(spread_parameter (variable_declarator name: (_) @define))
(catch_formal_parameter (catch_type) @type name: (_) @define)
(instanceof_expression right: (_) @type name: (_) @define @after (#set! flows))
(type_pattern (_) @type . (identifier) @define @after .)
(record_pattern_component (_) @type . (identifier) @define @after .)
(lambda_expression parameters: [(identifier) (inferred_parameters)] @define)
(method_invocation
  object: (_) @each
  name: (_) @_name
  arguments: (argument_list . (lambda_expression parameters: (identifier) @define))
  (#any-of? @_name "forEach" "map" "filter" "flatMap" "anyMatch" "allMatch" "noneMatch" "removeIf" "ifPresent"))
