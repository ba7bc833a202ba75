; The captures are described in syntax/effects.py.

(invocation_expression function: [(identifier) @callee (generic_name (identifier) @callee)] arguments: (_) @arguments) @call
(invocation_expression
  function: (member_access_expression expression: _ @receiver name: [(identifier) @callee (generic_name (identifier) @callee)])
  arguments: (_) @arguments) @call
(object_creation_expression type: (identifier) @callee arguments: (_) @arguments) @call
[(invocation_expression) (object_creation_expression) (constructor_initializer)] @hidden_call
(argument name: (_) @keyword)
[(parameter_list) (bracketed_parameter_list) (implicit_parameter)] @parameters
(parameter_list name: (identifier) @rest)
((parameter (modifier) @_modifier name: (_) @reference) (#any-of? @_modifier "ref" "out"))

(assignment_expression left: [(member_access_expression) (element_access_expression)] @place)
(postfix_unary_expression [(member_access_expression) (element_access_expression)] @place ["++" "--"])
(prefix_unary_expression ["++" "--"] [(member_access_expression) (element_access_expression)] @place)

(throw_statement (object_creation_expression type: (_) @thrown))
(throw_expression (object_creation_expression type: (_) @thrown))
(try_statement body: (_) @guarded (catch_clause))
((method_declaration returns: (_) @_type body: (arrow_expression_clause) @result) (#not-eq? @_type "void"))
((local_function_statement type: (_) @_type body: (arrow_expression_clause) @result) (#not-eq? @_type "void"))
(operator_declaration body: (arrow_expression_clause) @result)
(indexer_declaration value: (arrow_expression_clause) @result)
(lambda_expression body: (expression) @result)
; The grammar does not read the code after `#else`.
[(yield_statement) (accessor_list) (preproc_else)] @unsure
(ref_expression) @address
