(class_declaration name: (_) @name) @container
(interface_declaration name: (_) @name) @container
(trait_declaration name: (_) @name) @container
(enum_declaration name: (_) @name) @container

(function_definition name: (_) @name body: (_) @body) @function
(method_declaration name: (_) @name body: (_)? @body) @function
(assignment_expression left: (variable_name (name) @name) right: [(anonymous_function) (arrow_function)] @body) @function

(comment) @comment
(namespace_use_declaration) @import
[(php_tag) (declare_statement)] @header
(namespace_definition name: (_) @namespace)

(const_element . (name) @member)
(enum_case name: (_) @member)
(property_element name: (variable_name (name) @member))
(property_promotion_parameter name: (variable_name (name) @attribute))
(program (expression_statement (assignment_expression left: (variable_name (name) @member))))
((function_call_expression function: (_) @_define arguments: (_ . (argument (_ (string_content) @member))))
 (#eq? @_define "define"))
