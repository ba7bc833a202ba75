(class_declaration name: (_) @name) @container
(interface_declaration name: (_) @name) @container
(trait_declaration name: (_) @name) @container
(enum_declaration name: (_) @name) @container

(function_definition name: (_) @name body: (_) @body) @function
(method_declaration name: (_) @name body: (_)? @body) @function
(assignment_expression left: (variable_name (name) @name) right: [(anonymous_function) (arrow_function)] @body) @function

(comment) @comment
(namespace_use_declaration) @import
[(php_tag) (declare_statement)] @header
(namespace_definition name: (_) @header)
