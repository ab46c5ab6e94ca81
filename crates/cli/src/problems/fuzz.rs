//! The body of the reader's fuzz target: any bytes are read, solved and drawn without a panic.

use std::io;

use clap::ValueEnum;

use super::flags::Flags;
use super::input::Input;
use super::name::{Name, Task};
use super::problem::Problem;
use crate::draw;
use crate::read::{Error, decode};

/// # Panics
///
/// If anything does, or a fast path reads the bytes differently from the general one.
pub fn check_reader(data: &[u8]) {
    if let Ok(text) = decode::read_rest(Vec::new(), decode::utf8(data)) {
        Name::value_variants().iter().for_each(|name| name.run(&Check { data, text: &text }));
    }
}

struct Check<'a> {
    data: &'a [u8],
    text: &'a str,
}

impl Task for Check<'_> {
    type Output = ();

    /// Reports and pictures cost many times as much as reading, so an input's length picks one.
    fn run<P: Problem>(&self) {
        let (turn, input) = (self.data.len(), || Input::new("input", self.data));
        let is_read = P::check_reader(self.text);
        if !is_read && !turn.is_multiple_of(32) {
            return;
        }
        let flags = Flags {
            json: turn % 3 == 1,
            explain: turn % 3 == 2,
            second: turn % 7 == 6,
            ..Flags::default()
        };
        if let Err(error) = P::solve(&mut input(), &flags, &mut io::sink()) {
            drop(error.downcast::<Error>().map(|error| error.render("input")));
            return;
        }
        let scene = || P::show(&mut input(), &Flags::default());
        match turn % 8 {
            0 => drop(
                scene().map(|scene| draw::terminal(&scene, draw::Space { width: 40, height: 20 })),
            ),
            1 => drop(scene().map(|scene| draw::svg(&scene))),
            2 => drop(scene().map(|scene| draw::page(&scene))),
            3 => drop(
                P::read_cases(&mut input()).map(|cases| cases.iter().map(P::broken_limit).max()),
            ),
            _ => {}
        }
    }
}
