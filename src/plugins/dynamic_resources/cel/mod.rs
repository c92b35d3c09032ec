//! CEL device selectors. The `cel` crate parses them; they are evaluated here, where the work can
//! be bounded and "this fails in Kubernetes too" can be told from "this is not modelled".
//!
//! Upstream: `cel/compile.go` in k8s.io/dynamic-resource-allocation.

mod error;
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

pub use error::EvalError;
use value::Value;

/// The API server's limit, in bytes.
const MAX_LENGTH: usize = 10 * 1024;
const MAX_NESTING: u16 = 32;
/// The parser recurses with large frames. Pages that it does not touch cost nothing.
const PARSER_STACK: usize = 256 << 20;

pub struct Program(Result<IdedExpr, EvalError>);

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

    pub fn selects(&self, driver: &str, device: &Device) -> Result<bool, EvalError> {
        let expression = self.0.as_ref().map_err(EvalError::clone)?;
        match evaluate::run(expression, Value::of_device(driver, device))? {
            Value::Bool(is_selected) => Ok(is_selected),
            other => EvalError::runtime(format!(
                "CEL result of type {} could not be converted to bool",
                other.type_name()
            )),
        }
    }
}

fn parse(source: &str) -> Result<IdedExpr, EvalError> {
    let unreadable = |why: &str| EvalError::Unknown(format!("cannot be parsed ({why:.120})"));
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
        let builder = thread::Builder::new().stack_size(PARSER_STACK);
        if let Ok(parser) = builder.spawn_scoped(scope, read)
            && let Ok(parsed) = parser.join()
        {
            return parsed;
        }
        Err(unreadable("the parser gave up"))
    })
}
