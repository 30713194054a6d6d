"""Choosing: the candidate values of each expression, and the fitted model that picks one."""
