"""Lesson 14's simulated worlds, and the verdict on a whole job. docs/cases.md has the rule.

fraud.py, clinic.py, prompts.py and final.py give their traps away, so try the cases first.
"""
