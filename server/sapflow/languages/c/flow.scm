; The captures are described in syntax/flow/marks.py.

(identifier) @use
(function_definition declarator: (function_declarator declarator: (_) @ignore))
(function_definition declarator: (_ (function_declarator declarator: (_) @ignore)))
(function_definition declarator: (_ (_ (function_declarator declarator: (_) @ignore))))
(declaration declarator: (function_declarator parameters: (_ (parameter_declaration declarator: (_)) @ignore)))
(parameter_declaration declarator: (function_declarator parameters: (_) @ignore))
(init_declarator declarator: (function_declarator parameters: (_) @ignore))
[(preproc_def) (preproc_function_def) (enumerator_list) (type_definition)] @ignore

(function_definition) @closure
[(compound_statement) (for_statement)] @scope
(switch_statement) @scope

; Every name in a declarator is declared, except in an array's size.
(parameter_declaration declarator: (_) @pattern)
(init_declarator declarator: (_) @pattern value: (_) @value) @assignment
(declaration declarator: [(identifier) (pointer_declarator) (array_declarator)] @pattern.empty)
(array_declarator size: (_) @fallback)

(assignment_expression right: (_) @value) @assignment
(assignment_expression left: (identifier) @assign operator: "=")
(assignment_expression left: (identifier) @update)
(update_expression argument: (identifier) @update)

(if_statement condition: (_) @condition consequence: (_) @then) @branch
(if_statement alternative: (_) @else)
(conditional_expression condition: (_) @condition alternative: (_) @else) @branch
(conditional_expression consequence: (_) @then)
(binary_expression left: (_) @condition operator: "&&" right: (_) @condition) @and
(binary_expression left: (_) @condition operator: "||" right: (_) @condition) @or
(unary_expression operator: "!" argument: (_) @condition) @not
[(preproc_if) (preproc_ifdef) (preproc_elif)] @branch.open
(preproc_if condition: (_) @ignore)
(preproc_elif condition: (_) @ignore)
(preproc_ifdef name: (_) @ignore)
[(preproc_else) (preproc_elif)] @else

(while_statement condition: (_) @condition body: (_) @body) @loop
(do_statement body: (_) @body condition: (_) @condition) @loop.do
(while_statement condition: (_ [(true) (number_literal)] @forever) (#not-eq? @forever "0"))
(do_statement condition: (_ [(true) (number_literal)] @forever) (#not-eq? @forever "0"))
(do_statement condition: (_ [(false) (number_literal)] @never) (#any-of? @never "0" "false"))
(for_statement body: (_) @body) @loop
(for_statement condition: (_) @condition)
(for_statement update: (_) @step)

(switch_statement condition: (_) @value) @switch
(case_statement) @case.falls
(case_statement "default" @default)

(call_expression) @call
(return_statement) @return
((call_expression function: (identifier) @_name) @return (#any-of? @_name "exit" "abort" "_exit"))
(break_statement) @break
(continue_statement) @continue
(goto_statement) @goto
(labeled_statement) @labelled
(statement_identifier) @label
