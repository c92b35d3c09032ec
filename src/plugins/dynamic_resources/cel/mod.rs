//! CEL device selectors. The `cel` crate parses them; they are evaluated here, where the work can be bounded and
//! "this fails in Kubernetes too" can be told from "this is not modelled".

mod evaluate;
mod functions;
mod operators;
mod strings;
#[cfg(test)]
mod tests;
mod value;

use std::{
    sync::{Arc, LazyLock, Mutex, PoisonError},
    thread,
};

use cel::{IdedExpr, parser::Parser};
use k8s_openapi::api::resource::v1::Device;
use rustc_hash::FxHashMap;

use value::Value;

/// The API server's limit, in bytes.
const MAX_LENGTH: usize = 10 * 1024;
const MAX_NESTING: u16 = 32;
/// The parser recurses with large frames. Pages that it does not touch cost nothing.
const PARSER_STACK: usize = 256 << 20;

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// It fails in the real scheduler too, with this message.
    Runtime(String),
    /// We cannot tell what it gives. The text completes "the selector ...".
    Unknown(String),
}

impl Fault {
    fn runtime<T>(message: impl Into<String>) -> Result<T, Self> {
        Err(Self::Runtime(message.into()))
    }

    fn unmodelled<T>(what: impl std::fmt::Display) -> Result<T, Self> {
        Err(Self::Unknown(format!("uses {what}, which is not modelled")))
    }
}

pub struct Program(Result<IdedExpr, Fault>);

impl Program {
    /// Parses each distinct expression once in a run.
    pub fn of(source: &str) -> Arc<Self> {
        static PARSED: LazyLock<Mutex<FxHashMap<String, Arc<Program>>>> =
            LazyLock::new(Mutex::default);
        let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
        parsed
            .entry(source.into())
            .or_insert_with(|| Arc::new(Self(parse(source))))
            .clone()
    }

    pub fn selects(&self, driver: &str, device: &Device) -> Result<bool, Fault> {
        match evaluate::run(
            self.0.as_ref().map_err(Fault::clone)?,
            Value::of_device(driver, device),
        )? {
            Value::Bool(is_selected) => Ok(is_selected),
            other => Fault::runtime(format!(
                "CEL result of type {} could not be converted to bool",
                other.type_name()
            )),
        }
    }
}

fn parse(source: &str) -> Result<IdedExpr, Fault> {
    let unreadable = |why: &str| Fault::Unknown(format!("cannot be parsed ({why:.120})"));
    if source.len() > MAX_LENGTH {
        return Err(unreadable("it is longer than the API server allows"));
    }
    let read = || {
        let parsed = Parser::new()
            .max_recursion_depth(MAX_NESTING)
            .enable_optional_syntax(true)
            .parse(source);
        parsed.map_err(|failure| unreadable(failure.errors.first().map_or("", |error| &error.msg)))
    };
    thread::scope(|scope| {
        let parser = thread::Builder::new()
            .stack_size(PARSER_STACK)
            .spawn_scoped(scope, read)
            .ok();
        parser
            .and_then(|parser| parser.join().ok())
            .unwrap_or_else(|| Err(unreadable("the parser gave up")))
    })
}
