; The captures are described in syntax/flow/marks.py.

(identifier) @use
(assignment_statement left: (expression_list (identifier) @ignore) (#eq? @ignore "_"))
(function_declaration name: (identifier) @ignore)
(composite_literal type: [(type_identifier) (qualified_type) (generic_type) (struct_type)]
  body: (literal_value (keyed_element key: (_) @ignore)))
[(function_type) (interface_type)] @ignore

[(function_declaration) (method_declaration) (func_literal)] @closure
[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)] @scope
(parameter_declaration name: (identifier) @declare)
(variadic_parameter_declaration name: (identifier) @declare)

(var_spec name: (identifier) @declare value: (_) @value) @assignment
(var_spec name: (identifier) @declare.empty !value)
(const_spec name: (identifier) @declare)
(const_spec value: (_) @value) @assignment
(short_var_declaration right: (_) @value) @assignment
(short_var_declaration left: (expression_list (identifier) @declare.once @item))
(short_var_declaration left: (expression_list ",") right: (expression_list (_) @item))
(assignment_statement right: (_) @value) @assignment
(assignment_statement left: (expression_list (identifier) @assign) operator: "=")
(assignment_statement left: (expression_list (identifier) @update))
(assignment_statement left: (expression_list (_) @item))
(assignment_statement left: (expression_list ",") right: (expression_list (_) @item))
(inc_statement (identifier) @update)
(dec_statement (identifier) @update)
(receive_statement right: (_) @value) @assignment
(receive_statement left: (expression_list (identifier) @declare) ":=")
(receive_statement left: (expression_list (identifier) @assign) "=")

(if_statement condition: (_) @condition consequence: (_) @then) @branch
(if_statement alternative: (_) @else)
(binary_expression left: (_) @condition operator: "&&" right: (_) @condition) @and
(binary_expression left: (_) @condition operator: "||" right: (_) @condition) @or
(unary_expression operator: "!" operand: (_) @condition) @not

(for_statement body: (_) @body) @loop
(for_statement (_expression) @condition)
(for_statement (true) @forever)
(for_clause condition: (_) @condition)
(for_clause update: (_) @step)
(for_statement (range_clause right: (_) @value)) @loop.each
(range_clause left: (expression_list (identifier) @declare) ":=")
(range_clause left: (expression_list (identifier) @assign) "=")

[(expression_switch_statement) (type_switch_statement)] @switch
(select_statement "select" @default) @switch
(expression_switch_statement value: (_) @value)
(type_switch_statement value: (_) @value)
(type_switch_statement alias: (expression_list (identifier) @declare) @afterwards)
[(expression_case) (type_case) (communication_case) (default_case)] @case @scope
(_ (statement_list (fallthrough_statement))) @case.falls
(expression_case value: (_) @guard)
(default_case "default" @default)

(call_expression) @call
(return_statement) @return
((call_expression function: (identifier) @_name) @throw (#eq? @_name "panic"))
(break_statement) @break
(continue_statement) @continue
(goto_statement) @goto
(labeled_statement) @labelled
(label_name) @label
