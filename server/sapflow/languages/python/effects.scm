; The captures are described in syntax/effects.py.

(call function: (identifier) @callee arguments: (_) @arguments) @call
(call function: (attribute object: (_) @receiver attribute: (_) @callee) arguments: (_) @arguments) @call
(call function: [(call) (subscript) (parenthesized_expression)]) @call
(keyword_argument name: (_) @keyword)
[(list_splat) (dictionary_splat)] @spread
[(parameters) (lambda_parameters)] @parameters
[(list_splat_pattern) (dictionary_splat_pattern)] @rest

(assignment left: [(attribute) (subscript)] @place right: (_))
(augmented_assignment left: [(attribute) (subscript)] @place)
(pattern_list [(attribute) (subscript)] @place)
(tuple_pattern [(attribute) (subscript)] @place)
(delete_statement [(attribute) (subscript)] @place)

(raise_statement . (call function: (_) @thrown))
(raise_statement . [(identifier) (attribute)] @thrown)
(try_statement body: (_) @guarded (except_clause))
(lambda body: (_) @result)
(yield) @unsure
(case_pattern (dotted_name (identifier) (identifier)) @unsure)
((with_statement (with_clause) @_items body: (_) @guarded) (#match? @_items "suppress|[rR]aises"))
(with_statement) @hidden_call
(decorator) @hidden_call
((identifier) @unsure (#any-of? @unsure "locals" "vars" "eval" "exec"))
