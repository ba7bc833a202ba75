(struct_specifier name: (_) @name body: (_)) @container
(enum_specifier name: (_) @name body: (_)) @container
(type_definition type: [(struct_specifier !name) (enum_specifier !name)] declarator: (type_identifier) @name) @container

; Each `*` or `&` of the return type wraps the declarator once more.
(function_definition
  declarator: [(function_declarator declarator: (_) @name)
               (_ (function_declarator declarator: (_) @name))
               (_ (_ (function_declarator declarator: (_) @name)))
               (pointer_declarator (pointer_declarator (pointer_declarator (function_declarator declarator: (_) @name))))]
  body: (_) @body) @function

(comment) @comment
[(preproc_include) (preproc_call) (preproc_def !value)] @header
(preproc_ifdef name: (_) @header)
(preproc_if condition: (_) @header)

(enumerator name: (_) @member)
(preproc_def name: (_) @member value: (_))
(preproc_function_def name: (_) @member)
(union_specifier name: (_) @member body: (_))
(field_declaration declarator: [(field_identifier) @member
                                (pointer_declarator (field_identifier) @member)
                                (pointer_declarator (pointer_declarator (field_identifier) @member))
                                (array_declarator declarator: (field_identifier) @member)
                                (function_declarator (parenthesized_declarator (_ (field_identifier) @member)))])
(type_definition declarator: [(type_identifier) @member
                              (_ declarator: (type_identifier) @member)
                              (function_declarator (parenthesized_declarator (_ (type_identifier) @member)))])
(declaration declarator: [(identifier) @member
                          (init_declarator declarator: [(identifier) @member (_ declarator: (identifier) @member)])])
