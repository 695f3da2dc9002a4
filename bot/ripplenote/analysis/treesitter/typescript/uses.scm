[(call_expression) (new_expression)] @call
[(primary_expression/identifier) (shorthand_property_identifier) (member_expression)] @reference
