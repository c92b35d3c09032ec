"""Seeded random cases, with objects written as a person types them.

A case's name is its seed, so changing the order of the draws changes every case when it is next recorded.
"""
