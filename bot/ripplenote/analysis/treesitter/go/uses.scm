[(call_expression) (composite_literal)] @call
; `Map[int](x)` reads like a conversion.
(type_conversion_expression type: (generic_type)) @call
[(_expression/identifier) (selector_expression)] @reference
[(qualified_type) (type_identifier)] @mention
