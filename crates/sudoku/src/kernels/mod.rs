pub(crate) mod portable;
