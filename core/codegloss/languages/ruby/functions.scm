(method name: (_) @name) @function
(singleton_method name: (_) @name) @function

[(class name: (_) @owner)
 (module name: (_) @owner)] @members
