; @function is the definition and @name its name. @callable holds the parameters and the body,
; where that is another node. A pattern marked `unlisted` finds functions whose names the model
; was not trained to see beside their neighbours.
(function_definition name: (_) @name) @function
