//! Writes results to stdout, and warnings and errors to stderr.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    process::ExitCode,
};

use anstream::AutoStream;
use anstyle::AnsiColor;
use clap::ColorChoice;
use itertools::Itertools;
use miette::{GraphicalReportHandler, GraphicalTheme, IntoDiagnostic, Result, WrapErr};

use super::{NO_ANSWER, Options, json, options::Format};
use crate::{
    report::{Page, Report, printable},
    source,
};

fn colors(choice: ColorChoice) -> anstream::ColorChoice {
    match choice {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    }
}

/// `None` when the output is not a terminal, so that each row stays one line for `grep`.
fn width() -> Option<u16> {
    let columns = std::env::var("COLUMNS")
        .ok()
        .and_then(|text| text.parse().ok());
    let terminal = || {
        io::stdout()
            .is_terminal()
            .then(|| comfy_table::Table::new().width())
            .flatten()
    };
    columns.or_else(terminal).filter(|&width| width >= 40)
}

/// A reader that has gone away, as `head` does, is no error.
pub fn to_stdout(
    write: impl FnOnce(&mut BufWriter<io::StdoutLock<'_>>) -> io::Result<()>,
) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.into_diagnostic().wrap_err("cannot write the output"),
    }
}

/// There is nowhere left to report a failure to write to stderr.
fn to_stderr(label: &str, color: AnsiColor, text: &str, choice: ColorChoice) {
    let style = color.on_default().bold();
    let _ = writeln!(
        AutoStream::new(io::stderr(), colors(choice)),
        "{style}{label}:{style:#} {text}"
    );
}

pub fn warn(warnings: &[String], choice: ColorChoice) {
    warnings
        .iter()
        .for_each(|warning| to_stderr("warning", AnsiColor::Yellow, &printable(warning), choice));
}

pub fn print(report: &dyn Report, options: &Options) -> Result<()> {
    let page = || {
        let mut page = Page::default();
        page.aside(report.header().line(jiff::Timestamp::now()));
        page.gap();
        report.write(&mut page, options.output == Format::Wide);
        page
    };
    let text = |text: String| to_stdout(|out| out.write_all(text.as_bytes()));
    let validation = || {
        report
            .as_validation()
            .ok_or_else(|| miette::miette!("this format is only for `validate`"))
    };
    match options.output {
        Format::Junit => validation().and_then(|report| to_stdout(|out| report.write_junit(out))),
        Format::Sarif => text(format!("{:#}\n", validation()?.as_sarif())),
        Format::Github => text(validation()?.as_annotations()),
        Format::Json => to_stdout(|out| json::write(out, report)),
        Format::Yaml => text(source::to_yaml(&report).into_diagnostic()?),
        Format::Markdown => {
            let mut page = page();
            report
                .header()
                .warnings
                .iter()
                .for_each(|warning| page.text(format!("Warning: {warning}")));
            text(page.as_markdown())
        }
        Format::Table | Format::Wide => {
            let painted = page().for_terminal(width());
            let is_colored = AutoStream::new(io::stdout(), colors(options.color)).current_choice()
                != anstream::ColorChoice::Never;
            text(if is_colored {
                painted
            } else {
                anstream::adapter::strip_str(&painted).to_string()
            })
        }
    }?;
    warn(&report.header().warnings, options.color);
    Ok(())
}

fn printable_lines(text: &str) -> String {
    text.trim_end().lines().map(printable).join("\n")
}

/// Prints help, the version, or a usage error.
pub fn usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        let _ = error.print();
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(
        io::stderr(),
        "{}",
        printable_lines(&error.render().to_string())
    );
    ExitCode::from(NO_ANSWER)
}

pub fn failure(error: &miette::Report, choice: ColorChoice) -> ExitCode {
    if let Some(super::steps::ParseError::Syntax(error)) = error.downcast_ref() {
        return usage(error);
    }
    // Drawn without colour, so that every escape character in it is the user's and can be spelt out.
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor())
        .with_wrap_lines(false);
    let mut text = String::new();
    let _ = handler.render_report(&mut text, error.as_ref());
    to_stderr(
        "error",
        AnsiColor::Red,
        printable_lines(&text).trim_start().trim_start_matches("× "),
        choice,
    );
    ExitCode::from(NO_ANSWER)
}
