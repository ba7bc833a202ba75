(class_declaration name: (_) @name) @container
(struct_declaration name: (_) @name) @container
(interface_declaration name: (_) @name) @container
(record_declaration name: (_) @name) @container
(enum_declaration name: (_) @name) @container

(method_declaration name: (_) @name body: (_)? @body) @function
(constructor_declaration name: (_) @name body: (_)? @body) @function
(destructor_declaration name: (_) @name body: (_)? @body) @function
(local_function_statement name: (_) @name body: (_)? @body) @function
(operator_declaration operator: _ @name body: (_)? @body) @function
(conversion_operator_declaration type: (_) @name body: (_)? @body) @function
(property_declaration name: (_) @name value: (arrow_expression_clause) @body) @function
(property_declaration name: (_) @name accessors: (accessor_list (accessor_declaration body: (_))) @body) @function
(indexer_declaration "this" @name [(accessor_list) (arrow_expression_clause)] @body) @function

(variable_declarator name: (_) @name [(lambda_expression) (anonymous_method_expression)] @body) @function

[(comment) (documentation_comment)] @comment
[(using_directive) (preproc_region) (preproc_endregion) (preproc_pragma) (preproc_nullable)] @header
(preproc_if condition: (_) @header)
(namespace_declaration name: (_) @namespace)
(file_scoped_namespace_declaration name: (_) @namespace)

(field_declaration (variable_declaration (variable_declarator name: (_) @member)))
(event_field_declaration (variable_declaration (variable_declarator name: (_) @member)))
(event_declaration name: (_) @member)
(property_declaration name: (_) @member)
(enum_member_declaration name: (_) @member)
(delegate_declaration name: (_) @member)
(record_declaration (parameter_list (parameter name: (_) @member)))
