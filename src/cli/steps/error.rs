//! Why some words are not a step.

use std::str::FromStr;

use crate::{model::Quantity, simulation::step::SEPARATOR, source::ReadError};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ParseError {
    /// Also a request for help, which clap treats as an error.
    #[error("{0}")]
    Syntax(#[from] clap::Error),
    #[error("the step {0:?} has an unclosed quote")]
    UnclosedQuote(String),
    #[error("a step is empty: `{SEPARATOR}` goes between two steps")]
    Empty,
    #[error("-k is not supported: pipe `kustomize build` into `-f -`")]
    Kustomize,
    #[error("leave out --dry-run: a step never changes the cluster")]
    DryRun,
    #[error("{0:?} is not a step: repeat -f or --scenario for each file, or give their folder")]
    FileAsVerb(String),
    #[error("in the step `{step}`: name a type and an object, as in `node worker-1`")]
    NoObjects { step: String },
    #[error("in the step `{step}`: give names or a selector, not both")]
    NamesAndSelector { step: String },
    #[error("--{flag} is not modelled here: {advice}")]
    Unmodelled {
        flag: &'static str,
        advice: &'static str,
    },
    #[error("{0:?} is changed twice in one step, which kubectl refuses")]
    ChangedTwice(String),
    #[error("cannot read the field selector {0:?}: write FIELD=VALUE or FIELD!=VALUE")]
    FieldSelector(String),
    #[error("write {0:?} as KEY=VALUE")]
    Pair(String),
    /// Flags that kubectl, too, refuses together.
    #[error("{0}")]
    Flags(&'static str),
    #[error("write {0:?} as GROUP/VERSION/KIND, as in core/v1/Pod")]
    GroupVersionKind(String),
    #[error("write {0:?} as TYPE/NAME, like the others")]
    MixedReferences(String),
    #[error("after the names, give at least one change, such as {example}")]
    NoChanges { example: &'static str },
    #[error("{0:?} is not a valid key")]
    Key(String),
    #[error("{0:?} is not a valid value: use at most 63 letters, digits, '-', '_' and '.'")]
    Value(String),
    #[error("cannot read the label {0:?}: write KEY=VALUE, or KEY- to remove it")]
    Label(String),
    #[error("cannot read {0:?}: write KEY=VALUE, or KEY- to remove it")]
    Change(String),
    #[error("{0:?} is not a taint effect: use NoSchedule, PreferNoSchedule or NoExecute")]
    Effect(String),
    #[error("the taint {0:?} needs an effect, as in {0}:NoSchedule")]
    NoEffect(String),
    #[error("after the names, give CONTAINER=IMAGE")]
    Image,
    #[error("write {0:?} as RESOURCE=AMOUNT")]
    Amount(String),
    #[error(transparent)]
    Quantity(<Quantity as FromStr>::Err),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Patch(ReadError),
}
