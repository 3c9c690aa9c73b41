"""Boards, rules and dice as checked values, and the words for them."""
