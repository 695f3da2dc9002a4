[(method_invocation) (object_creation_expression) (explicit_constructor_invocation)
 (method_reference)] @call
[(primary_expression/identifier) (field_access)] @reference
[(scoped_type_identifier) (type_identifier)] @mention
