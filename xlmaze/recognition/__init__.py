"""Finds the mazes in a snapshot. docs/recognition.md explains the method.

what shows --> regions --> walls (lines, and the roles of cells) --> ends --> scored readings
"""
