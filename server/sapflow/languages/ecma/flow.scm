; The captures are described in syntax/flow/marks.py.

[(identifier) (shorthand_property_identifier)] @use

[(function_declaration) (generator_function_declaration) (function_expression) (generator_function)
 (arrow_function) (method_definition) (class_body)] @closure
(function_declaration name: (identifier) @closure.hoisted)
(generator_function_declaration name: (identifier) @closure.hoisted)
(function_expression name: (identifier) @ignore)
(generator_function name: (identifier) @ignore)
(class_declaration name: (_) @declare)
[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_statement)] @scope

; A name in a pattern is assigned, unless a declaration around it says otherwise.
(shorthand_property_identifier_pattern) @assign
(array_pattern (identifier) @assign)
(rest_pattern (identifier) @assign)
(pair_pattern value: (identifier) @assign)
(assignment_pattern left: (identifier) @assign)
(assignment_pattern right: (_) @fallback) @defaulted
(object_assignment_pattern right: (_) @fallback) @defaulted
(formal_parameters) @declares
(arrow_function parameter: (identifier) @declare)
(catch_clause parameter: (identifier) @declare)
(catch_clause parameter: (_) @declares)
(variable_declarator value: (_) @value) @assignment
(variable_declarator name: (identifier) @assign value: (_))
(lexical_declaration (variable_declarator name: (_) @declares))
(lexical_declaration (variable_declarator name: (identifier) @declare.empty !value))
(variable_declaration (variable_declarator name: (_) @binds))
(variable_declaration (variable_declarator name: (identifier) @bind.empty !value))
(import_specifier name: (identifier) @ignore alias: (_))

(assignment_expression right: (_) @value) @assignment
(assignment_expression left: (identifier) @assign)
(assignment_expression left: (array_pattern (_) @item))
(assignment_expression left: (array_pattern) right: (array (_) @item))
(augmented_assignment_expression right: (_) @value) @assignment
(augmented_assignment_expression left: (identifier) @update)
(augmented_assignment_expression left: (identifier) @update.maybe operator: ["||=" "&&=" "??="])
(update_expression argument: (identifier) @update)

(if_statement condition: (_) @condition consequence: (_) @then) @branch
(if_statement alternative: (_) @else)
(ternary_expression condition: (_) @condition consequence: (_) @then alternative: (_) @else) @branch
(binary_expression left: (_) @condition operator: "&&" right: (_) @condition) @and
(binary_expression left: (_) @condition operator: "||" right: (_) @condition) @or
(unary_expression operator: "!" argument: (_) @condition) @not
(binary_expression operator: "??" right: (_) @optional)
(augmented_assignment_expression operator: ["||=" "&&=" "??="] right: (_) @optional)
(call_expression function: (member_expression (optional_chain)) arguments: (_) @optional)

(while_statement condition: (_) @condition body: (_) @body) @loop
(while_statement condition: (parenthesized_expression [(true) (number)] @forever) (#not-eq? @forever "0"))
(do_statement body: (_) @body condition: (_) @condition) @loop.do
(do_statement condition: (parenthesized_expression (true) @forever))
(for_statement body: (_) @body) @loop
(for_statement condition: (_) @condition (#not-eq? @condition ";"))
(for_statement increment: (_) @step)
(for_in_statement right: (_) @value body: (_) @body) @loop.each
(for_in_statement left: (identifier) @assign)
(for_in_statement kind: ["let" "const"] left: (_) @declares)
(for_in_statement kind: "var" left: (_) @binds)

(switch_statement value: (_) @value) @switch
[(switch_case) (switch_default)] @case.falls
(switch_case value: (_) @guard)
(switch_default "default" @default)

(try_statement) @try
(catch_clause "catch" @default) @catch
(finally_clause) @finally
[(call_expression) (new_expression) (await_expression)] @call

(return_statement) @return
(throw_statement) @throw
(break_statement) @break
(continue_statement) @continue
(labeled_statement) @labelled
(statement_identifier) @label
