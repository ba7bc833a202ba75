; The captures are described in syntax/flow/marks.py.

(identifier) @use
((identifier) @ignore (#match? @ignore "^[A-Z]"))
[(scoped_identifier) (scoped_type_identifier) (lifetime) (attribute_item) (use_declaration)] @ignore
(function_item name: (_) @ignore)
(macro_invocation macro: (_) @ignore)
(token_tree ["." "::"] . (identifier) @ignore)
; Names in a format string, as in "{total}".
(token_tree (string_literal) @format)

(function_item) @closure.sealed
[(closure_expression) (async_block)] @closure.borrowing
[(closure_expression "move") (async_block "move")] @closure.copying
[(block) (if_expression) (while_expression) (for_expression) (match_arm)] @scope

; A lower-case name in a pattern declares a variable.
(parameter pattern: (_) @pattern)
(closure_parameters (_pattern) @pattern)
(let_declaration pattern: (_) @pattern value: (_) @value) @assignment
(let_declaration pattern: (identifier) @declare.empty !value)
(let_declaration alternative: (_) @otherwise)
(let_condition pattern: (_) @pattern value: (_) @value) @assignment
(for_expression pattern: (_) @pattern)
(match_pattern . (_) @pattern)
(shorthand_field_identifier) @use
(or_pattern (_) @item) @either
(let_declaration pattern: (tuple_pattern (_) @item) value: (tuple_expression))
(let_declaration pattern: (tuple_pattern) value: (tuple_expression (_) @item))

(assignment_expression right: (_) @value) @assignment
(assignment_expression left: [(identifier) @assign (tuple_expression (identifier) @assign @item)])
(assignment_expression
  left: [(array_expression (identifier) @assign)
         (tuple_expression [(tuple_expression (identifier) @assign) (array_expression (identifier) @assign)])
         (call_expression arguments: (arguments (identifier) @assign))
         (struct_expression
           body: (_ [(shorthand_field_initializer (identifier) @assign) (field_initializer value: (identifier) @assign)]))])
(assignment_expression left: (tuple_expression) right: (tuple_expression (_) @item))
(compound_assignment_expr right: (_) @value) @assignment
(compound_assignment_expr left: (identifier) @update)

; What a condition binds is out of scope in the else arm.
(if_expression condition: (_) @condition consequence: (_) @then) @branch
(if_expression alternative: (_) @else.outside)
(binary_expression left: (_) @condition operator: "&&" right: (_) @condition) @and
(binary_expression left: (_) @condition operator: "||" right: (_) @condition) @or
(unary_expression "!" (_) @condition) @not

(while_expression condition: (_) @condition body: (_) @body) @loop
(loop_expression body: (_) @body) @loop
(for_expression value: (_) @value body: (_) @body) @loop.each
[(while_expression (label)) (loop_expression (label)) (for_expression (label)) (block (label))] @labelled
(label) @label

(match_expression value: (_) @value) @exhaustive
(match_arm) @case
(match_pattern condition: (_) @guard)

[(call_expression) (macro_invocation)] @call
(try_expression) @may_return
(return_expression) @return
((macro_invocation macro: (identifier) @_name) @throw (#any-of? @_name "panic" "unreachable" "todo" "unimplemented"))
(break_expression) @break
(continue_expression) @continue
