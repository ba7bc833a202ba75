; The captures are described in syntax/effects.py.

(call_expression function: (identifier) @callee arguments: (_) @arguments) @call
(call_expression function: (field_expression argument: (_) @receiver field: (_) @callee) arguments: (_) @arguments) @call
(call_expression) @hidden_call
(parameter_list) @parameters
(parameter_declaration declarator: [(pointer_declarator declarator: (_) @pointer) (array_declarator declarator: (_) @pointer)])

(assignment_expression left: [(field_expression) (subscript_expression) (pointer_expression) (parenthesized_expression)] @place.inside)
(update_expression argument: [(field_expression) (subscript_expression) (parenthesized_expression)] @place.inside)
(assignment_expression left: (field_expression operator: "->") @place)

(pointer_expression operator: "&" argument: (_) @address)
((identifier) @unsure (#any-of? @unsure "va_start" "setjmp"))
