; The captures are described in syntax/flow/marks.py.

(identifier) @use
(_ type: [(identifier) (qualified_name)] @ignore)
(method_declaration returns: (_) @ignore)
(method_declaration name: (_) @ignore)
(constructor_declaration name: (_) @ignore)
(destructor_declaration name: (_) @ignore)
(property_declaration name: (_) @ignore)
(member_access_expression name: (_) @ignore)
(member_binding_expression name: (_) @ignore)
(argument name: (_) @ignore)
(with_initializer . (identifier) @ignore)
((invocation_expression function: (identifier) @_name arguments: (_) @ignore) (#eq? @_name "nameof"))
((identifier) @ignore (#eq? @ignore "_"))
(subpattern . (_) @ignore . ":")
(anonymous_object_creation_expression (identifier) @ignore . "=")
(initializer_expression (assignment_expression left: (identifier) @ignore))
[(attribute_list) (generic_name) (type_parameter_list) (type_parameter_constraints_clause)
 (explicit_interface_specifier)] @ignore

[(method_declaration) (constructor_declaration) (destructor_declaration) (operator_declaration)
 (conversion_operator_declaration) (indexer_declaration) (accessor_declaration)
 (local_function_statement) (lambda_expression) (anonymous_method_expression)] @closure
(local_function_statement name: (identifier) @closure.hoisted)
[(block) (for_statement) (foreach_statement) (while_statement) (using_statement) (fixed_statement)
 (catch_clause) (switch_statement) (switch_expression_arm) (query_expression)] @scope
(parameter name: (identifier) @declare)
(parameter_list name: (identifier) @declare)
(implicit_parameter) @declare
(catch_declaration name: (identifier) @declare)

(variable_declarator name: (identifier) @declare "=" (_) @value .) @assignment
(variable_declarator name: (identifier) @declare.empty .)
(assignment_expression right: (_) @value) @assignment
(assignment_expression left: (identifier) @assign operator: "=")
(assignment_expression left: (identifier) @update)
(assignment_expression left: (tuple_expression (argument (identifier) @assign)))
(assignment_expression left: (tuple_expression (argument (tuple_expression (argument (identifier) @assign)))))
(postfix_unary_expression (identifier) @update ["++" "--"])
(prefix_unary_expression ["++" "--"] (identifier) @update)
(assignment_expression left: (tuple_expression (_) @item))
(assignment_expression right: (tuple_expression (_) @item))
(argument "out" (identifier) @assign)
(argument "out") @afterwards
(argument "ref" (identifier) @update.maybe)
(assignment_expression left: (identifier) @update.maybe operator: "??=")
(declaration_expression name: (identifier) @declare)
(parenthesized_variable_designation name: (identifier) @declare)
(is_pattern_expression expression: (_) @value) @assignment
(declaration_pattern name: (identifier) @declare)
(recursive_pattern name: (identifier) @declare)
(from_clause name: (identifier) @declare "in" (_) @value) @assignment
(let_clause name: (identifier) @declare "=" (_) @value) @assignment

(if_statement condition: (_) @condition consequence: (_) @then) @branch
(if_statement alternative: (_) @else)
(conditional_expression condition: (_) @condition consequence: (_) @then alternative: (_) @else) @branch
(binary_expression left: (_) @condition operator: "&&" right: (_) @condition) @and
(binary_expression left: (_) @condition operator: "||" right: (_) @condition) @or
(prefix_unary_expression "!" (_) @condition) @not
(binary_expression operator: "??" right: (_) @optional)
(assignment_expression operator: "??=" right: (_) @optional)
(conditional_access_expression condition: (_) (_) @optional)

(preproc_if) @ignore

(while_statement condition: (_) @condition body: (_) @body) @loop
(while_statement condition: (boolean_literal "true") @forever)
(do_statement body: (_) @body condition: (_) @condition) @loop.do
(do_statement condition: (boolean_literal "true") @forever)
(for_statement body: (_) @body) @loop
(for_statement condition: (_) @condition)
(for_statement update: (_) @step)
(foreach_statement right: (_) @value body: (_) @body) @loop.each
(foreach_statement left: (identifier) @declare)

(switch_statement value: (_) @value) @switch
(switch_section) @case.falls
(switch_section "default" @default)
(switch_expression . (_) @value) @exhaustive
(switch_expression_arm) @case
(when_clause (_) @guard)
(goto_statement "case" (_) @label) @goto.case
(goto_statement "default" @label) @goto.case

(try_statement) @try
(catch_clause) @catch
(catch_clause "catch" @default . (block))
(finally_clause) @finally
[(invocation_expression) (object_creation_expression)] @call
[(element_access_expression) (cast_expression) (await_expression)] @may_throw
(binary_expression operator: ["/" "%"]) @may_throw

[(return_statement) (yield_statement "break")] @return
[(throw_statement) (throw_expression)] @throw
(break_statement) @break
(continue_statement) @continue
(goto_statement . "goto" . (identifier) @label) @goto
(labeled_statement . (identifier) @label) @labelled
