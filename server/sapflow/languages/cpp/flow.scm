[(qualified_identifier) (template_argument_list)] @ignore

(lambda_expression) @closure
((lambda_expression captures: (_) @_captures) @closure.copying (#not-match? @_captures "&"))
(field_declaration_list) @closure.sealed
[(if_statement) (while_statement) (for_range_loop) (catch_clause)] @scope
(optional_parameter_declaration declarator: (_) @pattern default_value: (_) @value) @assignment
(variadic_parameter_declaration declarator: (_) @pattern)
(declaration declarator: (_) @pattern value: (_) @value) @assignment
(lambda_capture_initializer left: (_) @declare right: (_) @value) @assignment.early
(lambda_capture_specifier ["[" ","] . (identifier) @copy)

(binary_expression left: (_) @condition operator: "and" right: (_) @condition) @and
(binary_expression left: (_) @condition operator: "or" right: (_) @condition) @or
(unary_expression operator: "not" argument: (_) @condition) @not
(for_range_loop declarator: (_) @pattern right: (_) @value body: (_) @body) @loop.each
(for_range_loop initializer: (_) @setup)
(try_statement) @try
(catch_clause) @catch
(catch_clause parameters: (parameter_list "..." @default))
(new_expression) @call
(throw_statement) @throw
(co_return_statement) @return

; The grammar reads `vector<int> v(n);` as the prototype of a function that takes an `n`.
(compound_statement
  (declaration
    declarator: (function_declarator
      declarator: (identifier) @declare
      parameters: (parameter_list (parameter_declaration type: (type_identifier) @use)) @value) @assignment))
