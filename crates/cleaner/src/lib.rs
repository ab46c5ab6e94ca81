//! The robot cleaner of Baekjoon 14503: a fast count and a lazy trace.
