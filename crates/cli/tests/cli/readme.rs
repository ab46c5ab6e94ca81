//! Every command in the READMEs.
