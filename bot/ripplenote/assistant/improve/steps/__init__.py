"""A step is a function of the run. It returns nothing to go on, or an earlier step to go back."""
