//! Errors and warnings, one line each on standard error.

use std::{
    io::{self, Write},
    process::ExitCode,
};

/// Prints the log's warnings, or what `RUST_LOG` asks for.
pub fn print_warnings() {
    let format = |out: &mut env_logger::fmt::Formatter, record: &log::Record<'_>| {
        let level = if record.level() <= log::Level::Warn { "warning" } else { "note" };
        writeln!(out, "{level}: {}", one_line(&record.args().to_string()))
    };
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("tidewater=warn")).format(format).init();
}

/// Says something that is not the command's result. With nowhere to say it, the work goes on.
pub fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{}", one_line(message));
}

/// The status that the program ends with. A reader that has seen enough is no failure.
pub fn outcome(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    say(&format!("error: {error}"));
    ExitCode::FAILURE
}

/// Prints the help that was asked for, or what is wrong with the arguments.
pub fn usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        return outcome(error.print().map_err(Into::into));
    }
    let text = error.to_string();
    let is_cause = |paragraph: &&str| !paragraph.starts_with("Usage:") && !paragraph.starts_with("For more");
    say(&text.split("\n\n").filter(is_cause).collect::<Vec<_>>().join(";\n"));
    ExitCode::from(2)
}

fn one_line(text: &str) -> String {
    text.split(char::is_control).map(str::trim).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}
