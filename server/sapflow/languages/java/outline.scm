(class_declaration name: (_) @name) @container
(interface_declaration name: (_) @name) @container
(enum_declaration name: (_) @name) @container
(record_declaration name: (_) @name) @container
(annotation_type_declaration name: (_) @name) @container
(enum_constant name: (_) @name body: (_)) @container

(method_declaration name: (_) @name body: (_)? @body) @function
(constructor_declaration name: (_) @name body: (_) @body) @function
(compact_constructor_declaration name: (_) @name body: (_) @body) @function

(variable_declarator name: (_) @name value: (lambda_expression) @body) @function

[(line_comment) (block_comment)] @comment
(import_declaration) @import
(package_declaration) @header

(field_declaration declarator: (_ name: (_) @member))
(constant_declaration declarator: (_ name: (_) @member))
(enum_constant name: (_) @member)
(record_declaration parameters: (_ (formal_parameter name: (_) @member)))
(annotation_type_element_declaration name: (_) @member)
(package_declaration [(identifier) (scoped_identifier)] @namespace)
