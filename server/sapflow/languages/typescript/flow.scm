(required_parameter pattern: (identifier) @declare)
(optional_parameter pattern: (identifier) @declare)
(required_parameter value: (_) @value) @assignment
(assignment_expression left: [(non_null_expression (identifier) @assign) (parenthesized_expression (as_expression . (identifier) @assign))])
(augmented_assignment_expression left: [(non_null_expression (identifier) @update) (parenthesized_expression (as_expression . (identifier) @update))])
(update_expression argument: (non_null_expression (identifier) @update))
(call_expression "?." arguments: (_) @optional)
[(type_annotation) (type_arguments) (type_parameters) (function_type) (type_alias_declaration)
 (interface_declaration) (function_signature) (method_signature) (abstract_method_signature)] @ignore
