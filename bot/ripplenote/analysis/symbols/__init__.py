"""Which definitions a change touched, and how."""
