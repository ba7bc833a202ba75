; The captures are described in syntax/effects.py.

(method_invocation object: (_)? @receiver name: (_) @callee arguments: (_) @arguments) @call
(object_creation_expression type: [(type_identifier) @callee (generic_type (type_identifier) @callee) (scoped_type_identifier)] arguments: (_) @arguments) @call
(explicit_constructor_invocation) @call
[(formal_parameters) (inferred_parameters)] @parameters
(lambda_expression parameters: (identifier) @parameters)
(spread_parameter) @rest

(assignment_expression left: [(field_access) (array_access)] @place)
(update_expression [(field_access) (array_access)] @place)

(throw_statement (object_creation_expression type: (_) @thrown))
(_ body: (_) @guarded (catch_clause))
(lambda_expression body: (expression) @result)
