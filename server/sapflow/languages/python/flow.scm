; The captures are described in syntax/flow/marks.py.

(identifier) @use
(attribute attribute: (identifier) @ignore)
(keyword_argument name: (identifier) @ignore)
(keyword_pattern . (identifier) @ignore)
(dotted_name (identifier) (identifier) @ignore)
(import_from_statement module_name: (_) @ignore)
(aliased_import name: (_) @ignore)
(type) @ignore

[(function_definition) (lambda)] @closure
(class_definition) @class
(function_definition name: (identifier) @closure.name)
(class_definition name: (identifier) @closure.name)
(parameters (identifier) @declare)
(lambda_parameters (identifier) @declare)
(typed_parameter (identifier) @declare)
(default_parameter name: (identifier) @declare value: (_) @value) @assignment.early
(typed_default_parameter name: (identifier) @declare value: (_) @value) @assignment.early
(global_statement (identifier) @outer)
(nonlocal_statement (identifier) @outer)

(assignment right: (_) @value) @assignment
(assignment left: (identifier) @bind right: (_))
(assignment left: (identifier) @ignore !right)
(augmented_assignment right: (_) @value) @assignment
(augmented_assignment left: (identifier) @bind.update)
(named_expression name: (identifier) @bind value: (_) @value) @assignment
(assignment left: (pattern_list (_) @item))
(assignment right: (expression_list (_) @item))
(delete_statement [(identifier) @erase (expression_list (identifier) @erase)])
(pattern_list (identifier) @bind)
(tuple_pattern (identifier) @bind)
(list_pattern (identifier) @bind)
(list_splat_pattern (identifier) @bind)
(as_pattern_target (parenthesized_expression (identifier) @bind))
(dictionary_splat_pattern (identifier) @bind)
(as_pattern . (_) @value alias: (_)) @assignment
(as_pattern_target (identifier) @bind)
(as_pattern_target (tuple (identifier) @bind))
(as_pattern_target (list (identifier) @bind))
(import_statement name: (dotted_name . (identifier) @bind))
(import_from_statement name: (dotted_name (identifier) @bind))
(aliased_import alias: (identifier) @bind)

(if_statement condition: (_) @condition consequence: (_) @then) @branch
(if_statement alternative: (else_clause) @else)
(elif_clause condition: (_) @condition consequence: (_) @then) @elif
(conditional_expression . (_) @then "if" . (_) @condition "else" (_) @else .) @branch
(boolean_operator left: (_) @condition operator: "and" right: (_) @condition) @and
(boolean_operator left: (_) @condition operator: "or" right: (_) @condition) @or
(not_operator argument: (_) @condition) @not

(while_statement condition: (_) @condition body: (_) @body) @loop
(while_statement condition: [(true) (integer)] @forever (#not-eq? @forever "0"))
(while_statement alternative: (_) @else)
(for_statement right: (_) @value body: (_) @body) @loop.each
(for_statement left: (identifier) @bind)
(for_statement alternative: (_) @else)

(list_comprehension body: (_) @body) @comprehension
(set_comprehension body: (_) @body) @comprehension
(dictionary_comprehension body: (_) @body) @comprehension
(generator_expression body: (_) @body) @comprehension
(for_in_clause right: (_) @value) @assignment
(for_in_clause left: (identifier) @bind)
(for_in_clause left: (_) @declares)

(match_statement subject: (_) @value) @match
(case_clause consequence: (_) @body) @case
(case_clause guard: (_) @guard)
(union_pattern (_) @item) @either
(case_clause . (case_pattern ["_" (dotted_name . (identifier) .)]) @default !guard)
(case_pattern (dotted_name . (identifier) @bind .))
(keyword_pattern (dotted_name . (identifier) @bind .))
(splat_pattern (identifier) @bind)
(union_pattern (dotted_name . (identifier) @bind .))
(as_pattern (case_pattern) (identifier) @bind)

(try_statement) @try
(try_statement (else_clause) @else)
(except_clause) @catch
(except_clause . ":" @default)
(finally_clause) @finally
; These context managers swallow what their body raises.
((with_statement (with_clause (with_item value: (call function: (_) @_manager))) ":" @catch) @try
 (#match? @_manager "(suppress|[rR]aises(Regex)?)$"))
(call) @call
[(attribute) (subscript) (await) (assert_statement) (import_statement) (import_from_statement)] @may_throw
(binary_operator operator: ["/" "//" "%"]) @may_throw

(return_statement) @return
(raise_statement) @throw
(break_statement) @break
(continue_statement) @continue
