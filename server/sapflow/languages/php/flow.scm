; The captures are described in syntax/flow/marks.py.

(variable_name) @use
(scoped_property_access_expression name: (variable_name) @ignore)
(property_element name: (_) @ignore)

[(function_definition) (method_declaration) (class_declaration)] @closure.sealed
(anonymous_function) @closure
((anonymous_function) @closure.sealed (#not-match? @closure.sealed "&[ ]*[$]"))
(arrow_function) @closure.copying
(simple_parameter name: (variable_name) @declare)
(variadic_parameter name: (variable_name) @declare)
(property_promotion_parameter name: (variable_name) @declare)
(anonymous_function_use_clause (variable_name) @copy)
(anonymous_function_use_clause (by_ref (variable_name) @outer))
(global_declaration (variable_name) @outer)
(static_variable_declaration name: (variable_name) @bind)
(catch_clause name: (variable_name) @bind)

(assignment_expression right: (_) @value) @assignment
(assignment_expression left: (variable_name) @bind)
(reference_assignment_expression right: (_) @value) @assignment
(reference_assignment_expression left: (variable_name) @bind)
(augmented_assignment_expression right: (_) @value) @assignment
(augmented_assignment_expression left: (variable_name) @bind.update)
(augmented_assignment_expression left: (variable_name) @update.maybe operator: "??=")
(update_expression argument: (variable_name) @bind.update)
(list_literal (variable_name) @bind)
(list_literal (_) @item)
(assignment_expression left: (list_literal) right: (array_creation_expression (_) @item))
(unset_statement (variable_name) @erase)

(if_statement condition: (_) @condition body: (_) @then) @branch
(else_if_clause condition: (_) @condition body: (_) @then) @elif
(else_clause) @else
(conditional_expression condition: (_) @condition alternative: (_) @else) @branch
(conditional_expression body: (_) @then)
(binary_expression left: (_) @condition operator: ["&&" "and"] right: (_) @condition) @and
(binary_expression left: (_) @condition operator: ["||" "or"] right: (_) @condition) @or
(unary_op_expression operator: "!" argument: (_) @condition) @not
(binary_expression operator: "??" right: (_) @optional)
(augmented_assignment_expression operator: "??=" right: (_) @optional)
(nullsafe_member_call_expression arguments: (_) @optional)

(while_statement condition: (_) @condition body: (_) @body) @loop
(do_statement body: (_) @body condition: (_) @condition) @loop.do
(while_statement condition: (parenthesized_expression (_) @forever) (#any-of? @forever "true" "TRUE" "1"))
(do_statement condition: (parenthesized_expression (_) @forever) (#any-of? @forever "true" "TRUE" "1"))
(for_statement) @loop
(for_statement body: (_) @body)
(for_statement condition: (_) @condition)
(for_statement update: (_) @step)
(foreach_statement . (_) @value body: (_) @body) @loop.each
(foreach_statement "as" . [(variable_name) @bind (by_ref (variable_name) @bind)])
(foreach_statement (pair [(variable_name) @bind (by_ref (variable_name) @bind)]))

(switch_statement condition: (_) @value) @switch
[(case_statement) (default_statement)] @case.falls
(case_statement value: (_) @guard)
(default_statement "default" @default)
(match_condition_list) @guard
(match_default_expression "default" @default)
(match_expression condition: (_) @value) @exhaustive
[(match_conditional_expression) (match_default_expression)] @case

(try_statement) @try
(catch_clause) @catch
(finally_clause) @finally
[(function_call_expression) (member_call_expression) (nullsafe_member_call_expression)
 (scoped_call_expression) (object_creation_expression)] @call
(binary_expression operator: ["/" "%"]) @may_throw

[(return_statement) (exit_statement)] @return
(throw_expression) @throw
(break_statement) @break
(continue_statement) @continue
(break_statement (integer) @levels)
(continue_statement (integer) @levels)
(goto_statement (name) @label) @goto
(named_label_statement (name) @label) @labelled
