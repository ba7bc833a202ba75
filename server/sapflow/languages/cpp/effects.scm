(call_expression function: (qualified_identifier scope: (_) @receiver name: (identifier) @callee) arguments: (_) @arguments) @call
[(new_expression) (init_declarator value: (argument_list)) (binary_expression operator: ["<<" ">>"])] @hidden_call
(parameter_declaration declarator: (reference_declarator (identifier) @reference))
(init_declarator declarator: (reference_declarator) value: (_) @address)
(for_range_loop declarator: (reference_declarator) right: (_) @address)
(variadic_parameter_declaration) @rest
(parameter_pack_expansion) @spread

(throw_statement (call_expression function: (_) @thrown))
(try_statement body: (_) @guarded)
(declaration declarator: (function_declarator parameters: (_ (parameter_declaration declarator: (_)) @unsure)))
