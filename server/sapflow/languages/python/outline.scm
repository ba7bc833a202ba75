(class_definition name: (_) @name body: (_) @body) @container
(function_definition name: (_) @name body: (_) @body) @function
((function_definition body: (block . (expression_statement . (string) .) @docstring)) (#not-match? @docstring "^[rR]?[fFbB]"))
((class_definition body: (block . (expression_statement . (string) .) @docstring)) (#not-match? @docstring "^[rR]?[fFbB]"))
(module . (comment)* . (expression_statement . (string) .) @overview)
(comment) @comment
(assignment left: (identifier) @name right: (lambda) @body) @function
[(import_statement) (import_from_statement)] @import
[(decorator) (future_import_statement)] @header

(assignment left: [(identifier) @member (pattern_list (identifier) @member)])
((assignment left: (attribute object: (_) @_self attribute: (_) @attribute)) (#eq? @_self "self"))
