; Each `*` or `&` of the return type wraps the declarator once more.
(function_definition
  declarator: [(function_declarator declarator: (_) @name)
               (_ (function_declarator declarator: (_) @name))
               (_ (_ (function_declarator declarator: (_) @name)))
               (pointer_declarator (pointer_declarator (pointer_declarator (function_declarator declarator: (_) @name))))]
  body: (_) @body) @function

(comment) @comment
