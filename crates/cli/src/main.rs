//! The `gridjudge` command.

fn main() -> std::process::ExitCode {
    gridjudge::main()
}
