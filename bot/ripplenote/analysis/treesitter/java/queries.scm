[(line_comment) (block_comment)] @comment

[(class_declaration) (record_declaration)] @define.class
[(interface_declaration) (annotation_type_declaration)] @define.interface
(enum_declaration) @define.enum
[(method_declaration) (constructor_declaration) (compact_constructor_declaration)] @define.method
[(field_declaration declarator: (_) @define.constant) (constant_declaration declarator: (_) @define.constant)]

[(block) (constructor_body) (method_declaration) (constructor_declaration) (lambda_expression)
 (class_declaration) (interface_declaration) (record_declaration) (class_body) (for_statement)
 (enhanced_for_statement) (catch_clause) (try_with_resources_statement) (switch_block)] @scope

[(formal_parameter) (spread_parameter) (local_variable_declaration) (enhanced_for_statement)
 (catch_formal_parameter) (resource) (instanceof_expression) (type_pattern) (lambda_expression)
 (record_pattern_component) (type_parameter)] @bind
(object_creation_expression (class_body) @bind)
(enum_constant (class_body) @bind)

(import_declaration) @import
