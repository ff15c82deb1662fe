"""Runs the real service without a Pi, on mock pins and a model of the panel."""
