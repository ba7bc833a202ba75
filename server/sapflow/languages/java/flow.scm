; The captures are described in syntax/flow/marks.py.

(identifier) @use
(field_access field: (identifier) @ignore)
(method_invocation name: (identifier) @ignore)
(method_reference "::" (identifier) @ignore)
(record_pattern (identifier) @ignore)
(method_declaration name: (identifier) @ignore)
(constructor_declaration name: (identifier) @ignore)
(compact_constructor_declaration name: (identifier) @ignore)
(class_declaration name: (identifier) @ignore)
(modifiers) @ignore

[(method_declaration) (constructor_declaration) (compact_constructor_declaration)
 (lambda_expression) (class_body)] @closure
[(block) (for_statement) (enhanced_for_statement) (catch_clause) (switch_expression)
 (try_with_resources_statement)] @scope
(formal_parameter name: (identifier) @declare)
(spread_parameter (variable_declarator name: (identifier) @declare))
(inferred_parameters (identifier) @declare)
(lambda_expression parameters: (identifier) @declare)
(catch_formal_parameter name: (identifier) @declare)

(variable_declarator name: (identifier) @declare value: (_) @value) @assignment
(local_variable_declaration (variable_declarator name: (identifier) @declare.empty !value))
(field_declaration (variable_declarator name: (identifier) @declare.empty !value))
(resource name: (identifier) @declare value: (_) @value) @assignment
(assignment_expression right: (_) @value) @assignment
(assignment_expression left: (identifier) @assign operator: "=")
(assignment_expression left: (identifier) @update)
(update_expression (identifier) @update)
(instanceof_expression left: (_) @value) @assignment
(instanceof_expression name: (identifier) @declare)
(type_pattern (identifier) @declare)
(record_pattern_component (identifier) @declare)

(if_statement condition: (_) @condition consequence: _ @then) @branch
(if_statement alternative: _ @else)
; A pattern's variable outlives its `if` only where the test is negated.
((if_statement condition: (_) @_test) @scope (#match? @_test "instanceof") (#not-match? @_test "![ ]*[(]"))
(ternary_expression condition: (_) @condition consequence: (_) @then alternative: (_) @else) @branch
(binary_expression left: (_) @condition operator: "&&" right: (_) @condition) @and
(binary_expression left: (_) @condition operator: "||" right: (_) @condition) @or
(unary_expression operator: "!" operand: (_) @condition) @not

(while_statement condition: (_) @condition body: _ @body) @loop
(while_statement condition: (parenthesized_expression (true) @forever))
(do_statement body: _ @body condition: (_) @condition) @loop.do
(do_statement condition: (parenthesized_expression (true) @forever))
(for_statement body: _ @body) @loop
(for_statement condition: (_) @condition)
(for_statement update: (_) @step)
(enhanced_for_statement name: (identifier) @declare value: (_) @value body: _ @body) @loop.each

(switch_expression condition: (_) @value) @switch
(switch_block_statement_group) @case.falls
(switch_rule) @case
(guard) @guard
(assert_statement) @optional
; A switch that gives a value has a case for every input.
(return_statement (switch_expression) @exhaustive)
(argument_list (switch_expression) @exhaustive)
(variable_declarator value: (switch_expression) @exhaustive)
(assignment_expression right: (switch_expression) @exhaustive)
(switch_label "default" @default)

[(try_statement) (try_with_resources_statement)] @try
(catch_clause) @catch
(finally_clause) @finally
[(method_invocation) (object_creation_expression)] @call
[(array_access) (cast_expression)] @may_throw
(binary_expression operator: ["/" "%"]) @may_throw

(return_statement) @return
(throw_statement) @throw
(yield_statement) @leave_switch
(break_statement) @break
(continue_statement) @continue
(labeled_statement (identifier) @label) @labelled
(break_statement (identifier) @label)
(continue_statement (identifier) @label)
