[(jsx_opening_element name: (_)) (jsx_self_closing_element)] @call
