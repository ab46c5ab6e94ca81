//! Test or fuzz your algorithm for four grid problems against a literal reference.
