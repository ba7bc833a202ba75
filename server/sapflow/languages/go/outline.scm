(type_spec name: (_) @name) @container

(function_declaration name: (_) @name body: (_)? @body) @function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name body: (_)? @body) @function
(short_var_declaration left: (expression_list . (_) @name .) right: (expression_list (func_literal) @body)) @function
(var_spec name: (_) @name value: (expression_list (func_literal) @body)) @function

(comment) @comment
(import_spec) @import
(package_clause) @header

(const_spec name: (identifier) @member)
(var_spec name: (identifier) @member)
(field_declaration name: (field_identifier) @member)
(method_elem name: (_) @member)
(type_alias name: (_) @member)
(package_clause (_) @namespace)
