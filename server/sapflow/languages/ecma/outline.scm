(class_declaration name: (_) @name) @container
(class name: (_) @name) @container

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
; A function handed straight to a wrapper, such as `memo` or `debounce`.
(program
  [(lexical_declaration
     (variable_declarator
       name: (identifier) @name
       value: (call_expression function: (identifier) arguments: (arguments . (arrow_function) @body))) @function)
   (export_statement
     (lexical_declaration
       (variable_declarator
         name: (identifier) @name
         value: (call_expression function: (identifier) arguments: (arguments . (arrow_function) @body))) @function))])

(decorator) @preamble
(comment) @comment
