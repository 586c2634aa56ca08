"""Errors, language, and the writing of numbers and files. It imports nothing else of ours."""
