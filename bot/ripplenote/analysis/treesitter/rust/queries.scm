[(line_comment) (block_comment)] @comment

[(function_item) (function_signature_item)] @define.function
[(struct_item) (union_item)] @define.struct
(enum_item) @define.enum
(trait_item) @define.trait
(impl_item) @define.impl
(type_item) @define.type
[(const_item) (static_item)] @define.constant
(macro_definition) @define.macro
(mod_item body: (_)) @define.mod
(macro_invocation (token_tree . (identifier) . ",")) @define.test

[(block) (function_item) (function_signature_item) (closure_expression) (impl_item) (trait_item)
 (struct_item) (enum_item) (type_item) (match_arm) (if_expression) (while_expression)
 (for_expression)] @scope

[(parameter) (let_declaration) (let_condition) (match_arm) (for_expression) (closure_parameters)
 (type_parameters)] @bind

[(use_declaration) (extern_crate_declaration) (mod_item !body)] @import
(macro_invocation) @macro
