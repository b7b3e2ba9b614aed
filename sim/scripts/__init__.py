"""Scripts: one step a line. docs/scripts.md is the reference."""
