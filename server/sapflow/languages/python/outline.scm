(class_definition name: (_) @name) @container
(function_definition name: (_) @name body: (_) @body) @function
(function_definition body: (block . (expression_statement . [(string) (concatenated_string)] .) @docstring))
(comment) @comment
(assignment left: (identifier) @name right: (lambda) @body) @function
