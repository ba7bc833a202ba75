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
