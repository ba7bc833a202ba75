(required_parameter pattern: (identifier) @declare)
(optional_parameter pattern: (identifier) @declare)
(required_parameter value: (_) @value) @assignment
(assignment_expression left: (non_null_expression (identifier) @assign))
(augmented_assignment_expression left: (non_null_expression (identifier) @update))
[(type_annotation) (type_arguments) (type_parameters) (function_type) (type_alias_declaration)
 (interface_declaration) (function_signature) (method_signature) (abstract_method_signature)] @ignore
