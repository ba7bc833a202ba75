; The captures are described in syntax/effects.py.

(call receiver: (_)? @receiver method: (_) @callee arguments: (_)? @arguments) @call
[(yield) (binary operator: "<<")] @hidden_call
(argument_list (pair key: (hash_key_symbol) @keyword))
[(splat_argument) (hash_splat_argument)] @spread
[(method_parameters) (lambda_parameters)] @parameters
[(splat_parameter) (hash_splat_parameter) (block_parameter)] @rest

(assignment left: [(call) (element_reference)] @place)
(operator_assignment left: [(call) (element_reference)] @place)
(left_assignment_list [(call) (element_reference)] @place)

((call !receiver method: (_) @_name arguments: (argument_list . [(constant) @thrown (scope_resolution) @thrown (call receiver: [(constant) (scope_resolution)] @thrown)]))
 (#any-of? @_name "raise" "fail"))
[(begin (rescue)) (body_statement (rescue)) (rescue_modifier)] @guarded
((method name: (_) @_name body: (_) @result) (#not-match? @_name "^(initialize|[a-z_0-9]+=)$"))
(singleton_method body: (_) @result)
(lambda body: (_) @result)
[(body_statement) (then) (else) (block_body) (begin)] @sequence
[(super) (rescue) (ensure) (while) (until) (for)] @unsure
((identifier) @unsure (#any-of? @unsure "binding" "eval"))
[(block_parameter) (variable_reference_pattern)] @unsure
