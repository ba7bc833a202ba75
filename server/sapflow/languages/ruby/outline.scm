(class name: (_) @name) @container
(module name: (_) @name) @container

(method name: (_) @name body: (_)? @body) @function
(singleton_method name: (_) @name body: (_)? @body) @function
(assignment left: [(identifier) (constant)] @name right: (lambda) @body) @function

(comment) @comment
