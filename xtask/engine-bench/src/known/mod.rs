//! The bugs that were known while the engine was written.

mod cache;
mod distinct;
mod run_length;
mod sort;
mod transpose;

use crate::subject::Function;

pub fn functions() -> Vec<Function> {
    vec![
        Function::of::<sort::Sort>(),
        Function::of::<run_length::RunLength>(),
        Function::of::<transpose::Transpose>(),
        Function::of::<cache::Cache>(),
        Function::of::<distinct::Distinct>(),
    ]
}
