"""Deriving an answer from theorems, as steps and as a program."""
