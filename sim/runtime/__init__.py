"""What CircuitPython is to a program: a drive, an importer and built-in modules."""
