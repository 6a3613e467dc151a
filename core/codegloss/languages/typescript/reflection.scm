; include: ecmascript/reflection.scm

(lookup_type . (_) @object (literal_type (string) @key) (#set! instance))
((generic_type name: (_) @_name type_arguments: (type_arguments . (_) . (_) @key))
  (#any-of? @_name "Pick" "Omit" "Exclude" "Extract") (#set! role doubt))
