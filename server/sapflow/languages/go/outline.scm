(type_spec name: (_) @name) @container

(function_declaration name: (_) @name body: (_)? @body) @function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name body: (_)? @body) @function
(short_var_declaration left: (expression_list . (_) @name .) right: (expression_list (func_literal) @body)) @function
(var_spec name: (_) @name value: (expression_list (func_literal) @body)) @function

(comment) @comment
(import_spec) @import
(package_clause) @header
