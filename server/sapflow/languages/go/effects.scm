; The captures are described in syntax/effects.py.

(call_expression function: (identifier) @callee arguments: (_) @arguments) @call
(call_expression function: (selector_expression operand: (_) @receiver field: (_) @callee) arguments: (_) @arguments) @call
[(call_expression) (send_statement)] @hidden_call
(variadic_argument) @spread
(function_declaration parameters: (_) @parameters)
(method_declaration parameters: (_) @parameters)
(func_literal parameters: (_) @parameters)
(method_declaration receiver: (parameter_list (parameter_declaration name: (_) @self)))
(variadic_parameter_declaration) @rest
(parameter_declaration name: (_) @pointer type: [(pointer_type) (slice_type) (map_type)])

(assignment_statement left: (expression_list [(selector_expression) (index_expression) (unary_expression)] @place.inside))
(inc_statement [(selector_expression) (index_expression) (unary_expression)] @place.inside)
(dec_statement [(selector_expression) (index_expression) (unary_expression)] @place.inside)

((call_expression function: (identifier) @thrown.panic) (#eq? @thrown.panic "panic"))
(_ result: (parameter_list (parameter_declaration name: (_) @unsure)))
(unary_expression operator: "&" operand: (identifier) @address)
(select_statement) @unsure
