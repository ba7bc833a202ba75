; The captures are described in syntax/effects.py.

(call_expression function: (identifier) @callee arguments: (_) @arguments) @call
(call_expression function: (field_expression value: (_) @receiver field: (_) @callee) arguments: (_) @arguments) @call
(call_expression function: (scoped_identifier path: (_) @receiver name: (_) @callee) arguments: (_) @arguments) @call
[(call_expression) (macro_invocation)] @hidden_call
((self_parameter) @self.owned (#not-match? @self.owned "^&"))
[(parameters) (closure_parameters)] @parameters
(parameter pattern: (identifier) @pointer type: (reference_type (mutable_specifier)))

(assignment_expression left: [(field_expression) (index_expression) (unary_expression)] @place.inside)
(compound_assignment_expr left: [(field_expression) (index_expression) (unary_expression)] @place.inside)

((macro_invocation macro: (identifier) @thrown.panic) (#any-of? @thrown.panic "panic" "unreachable" "todo" "unimplemented"))
(function_item return_type: (_) body: (_) @result)
(closure_expression body: (_) @result)
(block) @sequence
(break_expression (_expression) @unsure)
(reference_expression (mutable_specifier) value: (_) @address)
