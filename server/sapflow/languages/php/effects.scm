; The captures are described in syntax/effects.py.

(function_call_expression function: (name) @callee arguments: (_) @arguments) @call
(member_call_expression object: (_) @receiver name: (_) @callee arguments: (_) @arguments) @call
(scoped_call_expression scope: (_) @receiver name: (_) @callee arguments: (_) @arguments) @call
[(function_call_expression) (nullsafe_member_call_expression) (object_creation_expression)] @hidden_call
(argument name: (_) @keyword)
(variadic_unpacking) @spread
(formal_parameters) @parameters
(variadic_parameter) @rest
(simple_parameter (reference_modifier) name: (_) @reference)

; An array is a value, so a store into one is seen outside only through a reference.
(assignment_expression left: [(member_access_expression) @place (scoped_property_access_expression) @place (subscript_expression) @place.inside])
(augmented_assignment_expression left: [(member_access_expression) @place (scoped_property_access_expression) @place (subscript_expression) @place.inside])
(update_expression argument: [(member_access_expression) @place (subscript_expression) @place.inside])
(unset_statement [(member_access_expression) @place (subscript_expression) @place.inside])

(throw_expression (object_creation_expression [(name) (qualified_name)] @thrown))
(try_statement body: (_) @guarded (catch_clause))
(arrow_function body: (_) @result)
[(yield_expression) (dynamic_variable_name) (reference_assignment_expression) (function_static_declaration)] @unsure
((function_call_expression function: (name) @unsure) (#any-of? @unsure "compact" "extract" "func_get_args" "func_get_arg" "get_defined_vars"))
(foreach_statement [(by_ref) (pair (by_ref))] @unsure)
