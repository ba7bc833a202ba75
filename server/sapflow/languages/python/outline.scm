(class_definition name: (_) @name) @container
(function_definition name: (_) @name body: (_) @body) @function
((function_definition body: (block . (expression_statement . (string) .) @docstring)) (#not-match? @docstring "^[rR]?[fFbB]"))
(comment) @comment
(assignment left: (identifier) @name right: (lambda) @body) @function
[(import_statement) (import_from_statement)] @import
