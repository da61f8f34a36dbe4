"""Cython's own support code, such as typed memoryviews, which every kernel imports from here.

Cython writes all of this module. A copy in each kernel would take a third of the build's time.
"""
