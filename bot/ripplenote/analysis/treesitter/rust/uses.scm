[(call_expression) (struct_expression) (macro_invocation)] @call
[(_expression/identifier) (_expression/scoped_identifier)] @reference
[(scoped_type_identifier) (type_identifier)] @mention
(scoped_identifier path: (_) @mention)
