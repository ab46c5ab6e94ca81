//! The bugs that were written after the engine, in other functions.

mod components;
mod evaluate;
mod find;
mod maximum;
mod numbers;

use crate::subject::Function;

pub fn functions() -> Vec<Function> {
    vec![
        Function::of::<numbers::Numbers>(),
        Function::of::<maximum::Maximum>(),
        Function::of::<find::Find>(),
        Function::of::<evaluate::Evaluate>(),
        Function::of::<components::Components>(),
    ]
}
