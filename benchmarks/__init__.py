"""Scripts behind docs/figures.md. Run one from the top of the project: python -m benchmarks.NAME"""
