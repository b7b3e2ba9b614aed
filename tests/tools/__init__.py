"""What the tests, the benchmark and the soak share."""
