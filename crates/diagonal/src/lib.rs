//! Zigzag (diagonal) traversal of any matrix, as in JPEG and LeetCode 498.
