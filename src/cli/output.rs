//! Writes results to stdout, and warnings and errors to stderr.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    process::ExitCode,
};

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use itertools::Itertools;
use miette::{GraphicalReportHandler, GraphicalTheme, IntoDiagnostic, Result, WrapErr};

use super::{flags::Format, options::Options, steps::ParseError};
use crate::{
    report::{Detail, Page, Report, Validation, printable},
    source,
};

/// The exit status when `validate` or `resilience` finds trouble.
pub const CHECK_FAILED: u8 = 1;
/// The exit status when there is no answer: bad usage, input or connection.
pub const NO_ANSWER: u8 = 2;

/// Tables are not squeezed into fewer columns than this.
const MIN_WIDTH: u16 = 40;

/// `None` when the output is not a terminal, so that each row stays one line for `grep`.
fn width() -> Option<u16> {
    let columns = std::env::var("COLUMNS").unwrap_or_default();
    let width = match columns.parse() {
        Ok(width) => width,
        Err(_) if io::stdout().is_terminal() => comfy_table::Table::new().width()?,
        Err(_) => return None,
    };
    (width >= MIN_WIDTH).then_some(width)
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

/// Indenting makes a report half as large again, and only programs read one past this size.
const LARGEST_INDENTED_JSON: usize = 1 << 20;

fn write_json(out: &mut impl Write, report: &dyn Report) -> io::Result<()> {
    let compact = serde_json::to_vec(report)?;
    if compact.len() > LARGEST_INDENTED_JSON {
        out.write_all(&compact)?;
    } else {
        serde_json::to_writer_pretty(&mut *out, report)?;
    }
    writeln!(out)
}

/// There is nowhere left to report a failure to write to stderr.
fn to_stderr(label: &str, color: AnsiColor, text: &str, choice: ColorChoice) {
    let style = color.on_default().bold();
    let _ = writeln!(
        AutoStream::new(io::stderr(), choice),
        "{style}{label}:{style:#} {text}"
    );
}

pub fn warn(warnings: &[String], choice: ColorChoice) {
    for warning in warnings {
        to_stderr("warning", AnsiColor::Yellow, &printable(warning), choice);
    }
}

pub fn print(report: &dyn Report, options: &Options) -> Result<()> {
    match options.format {
        Format::Table => print_text(&table(report, Detail::Brief, options.color))?,
        Format::Wide => print_text(&table(report, Detail::Wide, options.color))?,
        Format::Markdown => print_text(&markdown(report))?,
        Format::Yaml => print_text(&source::to_yaml(&report).into_diagnostic()?)?,
        Format::Json => to_stdout(|out| write_json(out, report))?,
        Format::Junit => {
            let validation = as_validation(report)?;
            to_stdout(|out| validation.write_junit(out))?;
        }
        Format::Sarif => {
            let validation = as_validation(report)?;
            to_stdout(|out| validation.write_sarif(out))?;
        }
        Format::Github => print_text(&as_validation(report)?.as_annotations())?,
    }
    warn(&report.header().warnings, options.color);
    Ok(())
}

pub fn print_text(text: &str) -> Result<()> {
    to_stdout(|out| out.write_all(text.as_bytes()))
}

fn as_validation(report: &dyn Report) -> Result<&Validation> {
    report
        .as_validation()
        .ok_or_else(|| miette::miette!("this format is only for `validate`"))
}

fn page(report: &dyn Report, detail: Detail) -> Page {
    let mut page = Page::default();
    page.aside(report.header().line(jiff::Timestamp::now()));
    page.gap();
    report.render(&mut page, detail);
    page
}

fn table(report: &dyn Report, detail: Detail, choice: ColorChoice) -> String {
    let painted = page(report, detail).for_terminal(width());
    if AutoStream::new(io::stdout(), choice).current_choice() == ColorChoice::Never {
        return anstream::adapter::strip_str(&painted).to_string();
    }
    painted
}

/// It holds the warnings too, since its readers do not see stderr.
fn markdown(report: &dyn Report) -> String {
    let mut page = page(report, Detail::Brief);
    for warning in &report.header().warnings {
        page.text(format!("Warning: {warning}"));
    }
    page.as_markdown()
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
    if let Some(ParseError::Syntax(error)) = error.downcast_ref() {
        return usage(error);
    }
    // Drawn without colour, so that every escape character in it is the user's and can be spelt
    // out.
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
