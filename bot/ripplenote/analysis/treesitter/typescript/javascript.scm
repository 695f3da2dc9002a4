(comment) @comment

[(function_declaration) (generator_function_declaration)] @define.function
(class_declaration) @define.class
(method_definition) @define.method
(variable_declarator name: (identifier)) @define.constant
(pair value: [(arrow_function) (function_expression)]) @define.method
(export_statement value: (_)) @define.default
(expression_statement (assignment_expression left: (member_expression)) @define.assigned)
(expression_statement (call_expression arguments: (arguments . [(string) (template_string)])) @define.test)

[(statement_block) (function_declaration) (generator_function_declaration) (function_expression)
 (generator_function) (arrow_function) (method_definition) (class_declaration) (class)
 (for_statement) (for_in_statement) (catch_clause) (switch_body)] @scope

[(variable_declarator) (formal_parameters) (for_in_statement) (catch_clause)] @bind
(arrow_function parameter: (_) @bind)
(function_expression name: (_) @bind)

(import_statement) @import
(export_statement source: (_)) @import
(export_statement) @export
