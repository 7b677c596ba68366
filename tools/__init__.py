"""Scene simulator, training and benchmarks. Not installed."""
