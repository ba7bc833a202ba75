; The captures are described in syntax/flow/marks.py.

[(identifier) (instance_variable)] @use
(call method: (identifier) @ignore)
(method "def" . (_) @ignore)
(singleton_method name: (_) @ignore)
(pair key: (hash_key_symbol) @use !value)

[(method) (singleton_method) (class) (module)] @closure.sealed
(lambda) @closure
(call block: (_) @closure.block)
(method_parameters (identifier) @declare)
(lambda_parameters (identifier) @declare)
(block_parameters (identifier) @declare)
(block_parameters locals: (identifier) @declare.empty)
(destructured_parameter (identifier) @declare)
[(method_parameters) (lambda_parameters) (block_parameters)] @declares
(optional_parameter name: (identifier) @declare value: (_) @value) @assignment
(keyword_parameter name: (identifier) @declare)
(keyword_parameter value: (_) @value) @assignment
(splat_parameter name: (identifier) @introduce)
(hash_splat_parameter name: (identifier) @introduce)
(block_parameter name: (identifier) @declare)

(assignment right: (_) @value) @assignment
(assignment . [(identifier) @introduce (instance_variable) @assign])
(operator_assignment right: (_) @value) @assignment
(operator_assignment left: [(identifier) (instance_variable)] @update)
(operator_assignment operator: ["||=" "&&="] right: (_) @optional)
(call "&." arguments: (_) @optional)
(operator_assignment left: (identifier) @introduce.maybe operator: ["||=" "&&="])
(left_assignment_list (_) @item)
(right_assignment_list (_) @item)
(left_assignment_list (identifier) @introduce)
(destructured_left_assignment (identifier) @introduce)
(rest_assignment (identifier) @introduce)
(exception_variable (identifier) @introduce)

(match_pattern value: (_) @value) @assignment
(test_pattern value: (_) @value) @assignment
(match_pattern pattern: (identifier) @introduce)
(in_clause pattern: (identifier) @introduce)
(array_pattern (identifier) @introduce)
(find_pattern (identifier) @introduce)
(as_pattern name: (identifier) @introduce)
(keyword_pattern value: (identifier) @introduce)
(keyword_pattern key: (hash_key_symbol) @introduce !value)

(if condition: (_) @condition) @branch
(if consequence: (_) @then)
(if alternative: (_) @else)
(elsif condition: (_) @condition) @branch
(elsif consequence: (_) @then)
(elsif alternative: (_) @else)
(unless condition: (_) @condition.inverted) @branch
(unless consequence: (_) @then)
(unless alternative: (_) @else)
(if_modifier body: (_) @then condition: (_) @condition) @branch
(unless_modifier body: (_) @then condition: (_) @condition.inverted) @branch
(conditional condition: (_) @condition consequence: (_) @then alternative: (_) @else) @branch
(binary left: (_) @condition operator: ["&&" "and"] right: (_) @condition) @and
(binary left: (_) @condition operator: ["||" "or"] right: (_) @condition) @or
(unary operator: ["!" "not"] operand: (_) @condition) @not

(while condition: (_) @condition body: (_) @body) @loop
(while condition: (true) @forever)
(until condition: (_) @condition.inverted body: (_) @body) @loop
(while_modifier body: (_) @body condition: (_) @condition) @loop
(until_modifier body: (_) @body condition: (_) @condition.inverted) @loop
[(while_modifier body: (begin)) (until_modifier body: (begin))] @loop.do
(for value: (_) @value body: (_) @body) @loop.each
(for pattern: (identifier) @introduce)
((call . (identifier) @_name . block: (_) @body) @loop (#eq? @_name "loop"))

[(case) (case_match)] @match
(case value: (_) @value)
(when pattern: (_) @guard) @case
(case (else "else" @default) @case)
(case_match value: (_) @value) @exhaustive
(in_clause) @case
(in_clause guard: (_) @guard)
(case_match else: (_) @case)

(begin) @try
(begin (else) @else)
(body_statement [(rescue) (ensure) (else) @else]) @try
(rescue) @catch
(ensure) @finally
(rescue_modifier handler: (_) @catch) @try
[(call) (yield)] @call
(element_reference) @may_throw
(binary operator: ["/" "%"]) @may_throw

(return) @return
((call . (identifier) @_name . arguments: (_)) @throw (#any-of? @_name "raise" "fail"))
([(then (identifier) @throw @ignore) (if_modifier body: (identifier) @throw @ignore)
  (unless_modifier body: (identifier) @throw @ignore)]
 (#eq? @throw "raise"))
(break) @break
(next) @continue
(retry) @retry
