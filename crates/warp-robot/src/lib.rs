//! The best run of a robot among mirrors and warps, in linear time.
