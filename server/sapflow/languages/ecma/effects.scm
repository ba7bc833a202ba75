; The captures are described in syntax/effects.py.

(call_expression function: (identifier) @callee arguments: (_) @arguments) @call
(call_expression function: (member_expression object: (_) @receiver property: (_) @callee) arguments: (_) @arguments) @call
[(call_expression) (new_expression) (await_expression)] @hidden_call
(spread_element) @spread
(formal_parameters) @parameters
(arrow_function parameter: (_) @parameters)
(rest_pattern) @rest

(assignment_expression left: [(member_expression) (subscript_expression)] @place)
(augmented_assignment_expression left: [(member_expression) (subscript_expression)] @place)
(update_expression argument: [(member_expression) (subscript_expression)] @place)
(unary_expression operator: "delete" argument: (_) @place)
(array_pattern [(member_expression) (subscript_expression)] @place)

(throw_statement (new_expression constructor: (_) @thrown))
(throw_statement (call_expression function: (_) @thrown))
(try_statement body: (_) @guarded handler: (_))
(arrow_function body: (expression) @result)
(yield_expression) @unsure
((identifier) @unsure (#any-of? @unsure "arguments" "eval"))
