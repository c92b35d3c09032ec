//! How evaluating a selector can fail.

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum EvalError {
    /// It fails in the real scheduler too, with this message.
    Runtime(String),
    /// We cannot tell what it gives. The text completes "the selector ...".
    Unknown(String),
}

impl EvalError {
    pub(super) fn runtime<T>(message: impl Into<String>) -> Result<T, Self> {
        Err(Self::Runtime(message.into()))
    }

    pub(super) fn unmodelled<T>(what: impl std::fmt::Display) -> Result<T, Self> {
        Err(Self::Unknown(format!("uses {what}, which is not modelled")))
    }
}
