//! Every supported way to write a value reads back as that value, and damage gets a located error.

mod ambiguous;
mod damage;
mod forms;
mod refused;
mod several;
mod support;
