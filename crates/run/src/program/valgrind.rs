//! Finds reads of memory that was never set, which the sanitizers cannot see.

use super::Program;
use crate::languages::Recipe;
use crate::source::regex;

const FLAGS: &str = "-q --vgdb=no --track-origins=yes --num-callers=40 \
    --exit-on-first-error=yes --error-exitcode=1";

/// The lines of a solution that bear on a value that was never set. Either may be in our driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unset {
    /// Where it first decided a branch, an address or an output.
    pub used_at: Option<usize>,
    /// Where it was allocated, or where the function starts that declares it.
    pub made_at: Option<usize>,
}

/// None on a machine without Valgrind.
pub(super) fn recipe(mut recipe: Recipe) -> Option<Recipe> {
    let valgrind = which::which("valgrind").ok()?.display().to_string();
    for words in &mut recipe.builds {
        // Valgrind must replace `malloc`, and an optimiser would hide the read.
        words.retain(|word| Some(word.as_str()) != recipe.dispensable);
        words.extend(["-O0", "-gdwarf-4", "-g1"].map(str::to_owned));
    }
    let words = [valgrind].into_iter().chain(FLAGS.split_whitespace().map(str::to_owned));
    Some(Recipe { run: words.chain(recipe.run).collect(), precompiled: None, ..recipe })
}

impl Program {
    /// What the stderr of a run under Valgrind says of such a value.
    pub fn unset_value(&self, errors: &str) -> Option<Unset> {
        let (used, made) = errors.split_once("Uninitialised value was created")?;
        let frame = regex(&format!(r"\({}:(\d+)\)", regex_lite::escape(&self.shown_name)));
        let line = |stack| frame.captures(stack)?[1].parse().ok();
        let unset = Unset { used_at: line(used), made_at: line(made) };
        unset.used_at.or(unset.made_at).map(|_| unset)
    }
}
