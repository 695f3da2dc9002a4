"""Has a model word a change of any size."""
