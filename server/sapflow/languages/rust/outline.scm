(impl_item type: (_) @name @extension) @container
(struct_item name: (_) @name) @container
(enum_item name: (_) @name) @container
(trait_item name: (_) @name) @container
(mod_item name: (_) @name @extension) @container

(function_item name: (_) @name body: (_) @body) @function
(function_signature_item name: (_) @name) @function
(let_declaration pattern: (identifier) @name value: (closure_expression) @body) @function

(attribute_item) @preamble
[(line_comment) (block_comment)] @comment
(use_declaration) @import

(const_item name: (_) @member)
(static_item name: (_) @member)
(type_item name: (_) @member)
(union_item name: (_) @member)
(macro_definition name: (_) @member)
(field_declaration name: (_) @member)
(enum_variant name: (_) @member)
