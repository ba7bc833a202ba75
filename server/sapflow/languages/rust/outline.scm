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
