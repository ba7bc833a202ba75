(class_specifier name: (_) @name body: (_)) @container
; How the grammar reads `class EXPORTED Name { ... }`.
(function_definition type: [(class_specifier !body) (struct_specifier !body)] declarator: (identifier) @name) @container

(function_definition declarator: (operator_cast type: (_) @name) body: (_) @body) @function
(init_declarator declarator: (identifier) @name value: (lambda_expression) @body) @function

(template_declaration parameters: (_) @preamble)
(using_declaration) @header
(namespace_definition name: (_) @namespace)

(alias_declaration name: (_) @member)
