//! Reads a `.problem` file, and gives a strict validator, a generator and a shrinker for its inputs.
//!
//! This crate is published because the `gridjudge` command needs it. It promises no API.
//!
//! ```
//! use gridjudge_description::Description;
//!
//! let description = Description::parse("N\na[N]\n\n1 <= N <= 100\n0 <= a <= 10^9")?;
//! assert!(description.validate("2\n5 7\n").is_ok());
//! assert!(description.validate("2\n5 -7\n").is_err());
//!
//! // A solution that is wrong wherever there is a 0.
//! let fails = |text: &str| text.split_whitespace().any(|token| token == "0");
//! let found = description.inputs(1, 50).find(|input| fails(&input.text)).unwrap();
//! let smallest = description.shrink(found, &mut |input| Some(fails(&input.text)));
//! assert_eq!(smallest.text, "1\n0\n");
//! # Ok::<(), gridjudge_description::Error>(())
//! ```
//!
//! Data flows one way. `syntax` reads the file, and `compile` makes a `model` of it. `text` reads
//! and writes inputs, which `check` holds against the rules. `generate` and `shrink` hand out
//! only what has passed that check.

mod apart;
mod bounds;
mod check;
mod compile;
mod error;
mod eval;
mod explain;
mod expr;
mod fuzz;
mod generate;
mod graphs;
mod input;
mod interval;
mod limits;
mod model;
mod pattern;
mod set;
mod shrink;
mod signature;
mod sketch;
mod syntax;
mod text;
mod values;

use std::time::Duration;

pub use error::{Error, Violation};
#[doc(hidden)]
pub use fuzz::check_description;
pub use input::{Input, Scale};
pub use model::Comparison;
pub use signature::{Element, Parameter, Signature, Type};

use error::Span;
use generate::Generator;
use limits::MAX_DESCRIPTION_BYTES;
use model::{Model, Role};

/// The legal inputs of a problem.
#[derive(Debug)]
pub struct Description(Generator);

impl Description {
    /// Reads the text of a `.problem` file.
    ///
    /// # Errors
    ///
    /// The first mistake. A rule that cannot be met, or is too tight to generate, is one.
    pub fn parse(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_DESCRIPTION_BYTES {
            let message = format!("a description has at most {} KiB", MAX_DESCRIPTION_BYTES / 1024);
            return Err(Error::new(Span::default(), message).locate(""));
        }
        let source = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        compile::compile(&source)
            .and_then(|(model, consequences)| Generator::new(model, &consequences))
            .map(Self)
            .map_err(|error| error.locate(&source))
    }

    /// Reads an input strictly. It forgives only what saving a file does: a byte order mark, CRLF,
    /// trailing blanks, and a missing last line break.
    ///
    /// # Errors
    ///
    /// The first rule that the input breaks, and the place.
    pub fn validate(&self, input: &str) -> Result<Input, Violation> {
        text::read(self.model(), input).map(|values| text::write(self.model(), &values))
    }

    /// Reads the calls in what is copied from LeetCode: bare values, or `nums = [1,2], k = 3`,
    /// with or without labels such as `Input:` and `Output:`. Without a function, it reads one input.
    ///
    /// # Errors
    ///
    /// If there is no call, one is incomplete, or one breaks a rule.
    pub fn read_calls(&self, text: &str) -> Result<Vec<Input>, Violation> {
        let Some(signature) = self.function() else { return Ok(vec![self.validate(text)?]) };
        let calls = text::calls(signature, text)?.into_iter().map(|(call, lines)| {
            self.validate(&call).map_err(|mut violation| {
                violation.line = lines.get(violation.line.unwrap_or(1) - 1).copied();
                violation
            })
        });
        calls.collect()
    }

    /// The smallest inputs first, without repeats. It ends only if there are no more to be found.
    pub fn smallest(&self) -> impl Iterator<Item = Input> + '_ {
        self.0.smallest()
    }

    /// An endless stream of inputs of all shapes. The same seed gives the same inputs.
    pub fn inputs<S: Into<Scale>>(
        &self,
        seed: u64,
        scale: S,
    ) -> impl Iterator<Item = Input> + use<'_, S> {
        let (mut random, scale) = (fastrand::Rng::with_seed(seed), scale.into());
        std::iter::repeat_with(move || self.0.any(&mut random, scale))
    }

    /// The scale from which on nothing is held back. A size of 0 says that there are no sizes.
    pub fn max_scale(&self) -> Scale {
        let numbers = self.model().vars.iter().filter(|var| var.role == Role::Written);
        let numbers = numbers.filter(|var| !var.is_size && var.text().is_none());
        let magnitudes =
            numbers.map(|var| (var.range.abs().high as u128).div_ceil(10_u128.pow(var.decimals())));
        let magnitude = u64::try_from(magnitudes.max().unwrap_or(0)).unwrap_or(u64::MAX);
        Scale { size: self.0.max_size(), magnitude }
    }

    /// An input at the full limits for each shape that breaks contest code. Each is made when it is
    /// asked for.
    pub fn largest(&self, seed: u64) -> impl Iterator<Item = Input> + '_ {
        (0..self.shapes()).filter_map(move |index| self.shaped(seed, index, u64::MAX))
    }

    /// How many shapes there are for [`shaped`](Self::shaped).
    pub fn shapes(&self) -> usize {
        self.0.shape_count()
    }

    /// One shape of [`largest`](Self::largest), with no size above `size`. `None` if there is no
    /// such shape, or the rules allow no input of it.
    pub fn shaped(&self, seed: u64, index: usize, size: u64) -> Option<Input> {
        self.0.shaped(seed, index, size)
    }

    /// The smallest input that is found on which `fails` is true, as it is on `input`. Every input
    /// that `fails` gets is legal. When it returns `None`, the best so far is returned at once.
    pub fn shrink(&self, input: Input, fails: &mut dyn FnMut(&Input) -> Option<bool>) -> Input {
        shrink::shrink(&self.0, input, fails)
    }

    /// One input for each test case of this one, if the layout is a repeated block and its count.
    pub fn apart(&self, input: &Input) -> Vec<Input> {
        apart::apart(self.model(), input)
    }

    /// How answers are compared.
    pub fn comparison(&self) -> Comparison {
        self.model().comparison
    }

    /// What `time 1 s` says.
    pub fn time_limit(&self) -> Option<Duration> {
        self.model().time_limit
    }

    /// What `memory 512 MB` says, in bytes.
    pub fn memory_limit(&self) -> Option<u64> {
        self.model().memory_limit
    }

    /// The function, if the description has one in place of a layout.
    pub fn function(&self) -> Option<&Signature> {
        self.model().function.as_ref().map(|function| &function.signature)
    }

    /// How the description was understood, in plain words.
    pub fn explain(&self) -> String {
        explain::explain(self.model())
    }

    /// Draws what the text of a small input does not show well: its grids, and its trees.
    pub fn sketch(&self, input: &Input) -> Option<String> {
        sketch::sketch(self.model(), input)
    }

    fn model(&self) -> &Model {
        &self.0.model
    }
}
