(class name: (_) @name) @container
(module name: (_) @name) @container

(method name: (_) @name body: (_)? @body) @function
(singleton_method name: (_) @name body: (_)? @body) @function
(assignment left: [(identifier) (constant)] @name right: (lambda) @body) @function

((assignment left: [(identifier) (constant)] @name right: (call . (identifier) @_maker . block: (_) @body)) @function
 (#any-of? @_maker "lambda" "proc"))

((call block: (_)) @preamble (#match? @preamble "^sig[ ({]"))
(comment) @comment
((program (call method: (identifier) @_loader) @header) (#match? @_loader "^require"))

(assignment left: (constant) @member)
((call method: (identifier) @_maker arguments: (argument_list (simple_symbol) @member))
 (#any-of? @_maker "attr_reader" "attr_writer" "attr_accessor"))
