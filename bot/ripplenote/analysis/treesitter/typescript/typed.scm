(function_signature) @define.function
(abstract_class_declaration) @define.class
(interface_declaration) @define.interface
(type_alias_declaration) @define.type
(enum_declaration) @define.enum
(internal_module) @define.namespace
(class_body [(method_signature) (abstract_method_signature)] @define.method)
(interface_body (method_signature) @define.method)
(public_field_definition value: [(arrow_function) (function_expression)]) @define.method

[(abstract_class_declaration) (interface_declaration) (type_alias_declaration) (function_type)
 (function_signature) (method_signature) (abstract_method_signature) (constructor_type)
 (call_signature) (construct_signature)] @scope
(type_parameter) @bind
