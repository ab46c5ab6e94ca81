//! `gridjudge gen`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use gridjudge_verify::{Coverage, Scope, engine};

use super::output;
use crate::message::note;
use crate::problems::{Flags, Name, Problem, Reading, Task};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  gridjudge gen cleaner --out test && oj test -c 'python3 my_solution.py'")]
pub(super) struct Args {
    pub(super) problem: Name,
    /// The folder for NAME.in and NAME.out
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many cases to write
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The same seed gives the cases that `check` tries after its core suite
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// warp-robot: answer under this reading of W7 [default: only boards on which both agree]
    #[arg(long)]
    rewarp: Option<Reading>,
    /// Replace files that have the same names
    #[arg(long)]
    force: bool,
}

impl Task for Args {
    type Output = anyhow::Result<ExitCode>;

    fn run<P: Problem>(&self) -> Self::Output {
        let flags = Flags { rewarp: self.rewarp, ..Flags::default() }.checked::<P>()?;
        write(self, &P::readings(&flags))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn write<P: Problem>(args: &Args, readings: &[P]) -> anyhow::Result<()> {
    let width = args.count.to_string().len().max(3);
    let suite = || {
        let mut seen = HashSet::new();
        let cases = engine::cases::<P>(args.seed, Scope::Judge)
            .filter(move |(_, case)| seen.insert(case.clone()));
        let answered = cases.filter_map(|(source, case)| {
            let answer = readings[0].quick_answer(&case);
            readings[1..]
                .iter()
                .all(|other| other.quick_answer(&case) == answer)
                .then_some((source, case, answer))
        });
        (1..=args.count).zip(answered).map(|(number, test @ (source, ..))| {
            (format!("{number:0width$}-{}", source.name()), test)
        })
    };
    let mut paths = suite().flat_map(|(name, _)| output::case_paths(&args.out, &name));
    if !args.force
        && args.out.exists()
        && let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok())
    {
        bail!("{} exists, so nothing was written; --force replaces it", taken.display());
    }
    let mut coverage = Coverage::default();
    for (name, (source, case, answer)) in suite() {
        coverage.add::<P>(source, &case);
        output::case(
            &args.out,
            &name,
            (&P::input(&[case]), Some(&(P::label(1) + &P::text(&answer)))),
            args.force,
        )?;
    }
    note(format_args!("wrote to {} {coverage}", args.out.display()));
    Ok(())
}
