(formal_parameters (identifier) @declare)
(call_expression (optional_chain) arguments: (_) @optional)
(jsx_closing_element) @ignore
