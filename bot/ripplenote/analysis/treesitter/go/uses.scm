[(call_expression) (composite_literal)] @call
[(_expression/identifier) (selector_expression)] @reference
[(qualified_type) (type_identifier)] @mention
