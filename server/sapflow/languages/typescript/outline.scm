(abstract_class_declaration name: (_) @name) @container
(interface_declaration name: (_) @name) @container
(enum_declaration name: (_) @name) @container
(type_alias_declaration name: (_) @name) @container
(internal_module name: (_) @name) @container

(public_field_definition name: (_) @name value: [(arrow_function) (function_expression)] @body) @function
(abstract_method_signature name: (_) @name) @function
(interface_body (method_signature name: (_) @name) @function)
(variable_declarator name: (identifier) @name value: (as_expression (parenthesized_expression (arrow_function) @body))) @function

(public_field_definition name: (_) @member)
(property_signature name: (_) @member)
(enum_body [(property_identifier) @member (enum_assignment name: (_) @member)])
(ambient_declaration (function_signature name: (_) @member))
