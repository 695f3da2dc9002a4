(comment) @comment

(function_declaration) @define.function
(method_declaration) @define.method
(source_file (type_declaration [(type_spec) (type_alias)] @define.type))
(source_file (type_declaration (type_spec type: (interface_type (method_elem) @define.method))))
(source_file (const_declaration (const_spec) @define.constant))
(source_file (var_declaration [(var_spec) @define.variable (var_spec_list (var_spec) @define.variable)]))

[(block) (function_declaration) (method_declaration) (func_literal) (function_type) (method_elem)
 (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
 (expression_case) (type_case) (communication_case) (default_case) (type_spec)] @scope

[(parameter_declaration) (variadic_parameter_declaration) (type_parameter_declaration)
 (short_var_declaration) (var_spec) (const_spec) (type_spec) (range_clause) (receive_statement)
 (type_switch_statement)] @bind

(import_declaration) @import
