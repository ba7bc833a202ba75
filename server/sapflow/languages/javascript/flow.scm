(formal_parameters (identifier) @declare)
(jsx_closing_element) @ignore
