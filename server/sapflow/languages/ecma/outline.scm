(class_declaration name: (_) @name) @container
(class name: (_) @name) @container
(variable_declarator name: (identifier) @name value: (class !name)) @container

(function_declaration name: (_) @name body: (_) @body) @function
(generator_function_declaration name: (_) @name body: (_) @body) @function
(method_definition name: (_) @name body: (_) @body) @function
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression) (generator_function)] @body) @function
(pair key: (_) @name value: [(arrow_function) (function_expression) (generator_function)] @body) @function
(assignment_expression
  left: [(identifier) @name (member_expression property: (_) @name)]
  right: [(arrow_function) (function_expression) (generator_function)] @body) @function
(arguments (function_expression name: (_) @name body: (_) @body) @function)
(return_statement (function_expression name: (_) @name body: (_) @body) @function)
(export_statement "default" @name value: [(arrow_function) (function_expression)] @body) @function
(variable_declarator
  name: (identifier) @name
  value: (parenthesized_expression (arrow_function) @body)) @function
; These wrappers return a function that does what their argument does.
((variable_declarator
   name: (identifier) @name
   value: (call_expression function: (_) @_wrapper arguments: (arguments . (arrow_function) @body))) @function
 (#match? @_wrapper "(^|[.])(memo|forwardRef|useCallback|debounce|throttle|memoize|once)$"))

(decorator) @preamble
(comment) @comment
(import_statement) @import
((variable_declarator value: [(call_expression) (member_expression)]) @import (#match? @import "require[(]"))
(export_statement (export_clause)) @header
(export_statement source: (_)) @header

((variable_declarator name: (identifier) @member value: (_) @_value) (#not-match? @_value "^require[(]"))
((assignment_expression left: (member_expression object: (_) @_exports property: (_) @member))
 (#any-of? @_exports "exports" "module.exports"))
(assignment_expression left: (member_expression object: (this) property: (_) @attribute))
