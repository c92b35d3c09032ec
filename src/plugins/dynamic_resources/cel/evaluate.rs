//! Walks an expression, within a budget of steps and of depth.

use std::rc::Rc;

use cel::{
    IdedExpr,
    common::ast::{
        CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue, MapExpr, operators as op,
    },
};

use super::{
    error::EvalError,
    functions, operators,
    value::{EvalResult, Fields, Value},
};

const MAX_STEPS: usize = 20_000;
const MAX_DEPTH: usize = 64;
/// What compiling a regular expression counts as.
const PATTERN_STEPS: usize = 500;

pub fn run(expression: &IdedExpr, device: Value) -> EvalResult {
    Evaluator {
        variables: vec![("device", Ok(device))],
        steps: 0,
        depth: 0,
    }
    .value(expression)
}

struct Evaluator<'a> {
    /// Innermost last. An error counts only if its variable is read.
    variables: Vec<(&'a str, EvalResult)>,
    steps: usize,
    depth: usize,
}

impl<'a> Evaluator<'a> {
    fn spend(&mut self, steps: usize) -> Result<(), EvalError> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS || self.depth > MAX_DEPTH {
            return Err(EvalError::Unknown("is too costly to evaluate here".into()));
        }
        Ok(())
    }

    fn value(&mut self, expression: &'a IdedExpr) -> EvalResult {
        self.spend(1)?;
        self.depth += 1;
        let result = self.visit(&expression.expr);
        self.depth -= 1;
        result
    }

    /// A value that is about to be copied or searched, so that its size counts.
    fn weighed(&mut self, expression: &'a IdedExpr) -> EvalResult {
        let value = self.value(expression)?;
        self.spend(value.weight())?;
        Ok(value)
    }

    fn visit(&mut self, expression: &'a Expr) -> EvalResult {
        match expression {
            Expr::Literal(literal) => constant(literal),
            Expr::Ident(name) => match self.variables.iter().rfind(|(known, _)| known == name) {
                Some((_, result)) => result.clone(),
                None => EvalError::unmodelled(format_args!("the name {name}")),
            },
            Expr::Select(select) => {
                let holder = self.value(&select.operand)?;
                let key = Value::text(&select.field);
                if select.test {
                    operators::has(&holder, &key)
                } else {
                    operators::index(&holder, &key)
                }
            }
            Expr::List(list) if list.optional_indices.is_empty() => list
                .elements
                .iter()
                .map(|item| self.weighed(item))
                .collect::<Result<_, _>>()
                .map(Value::List),
            Expr::Map(map) => self.map(map),
            Expr::Comprehension(comprehension) => self.fold(comprehension),
            Expr::Call(call) => self.call(call),
            _ => EvalError::unmodelled("a message or an optional list entry"),
        }
    }

    fn map(&mut self, map: &'a MapExpr) -> EvalResult {
        let mut fields = Fields::new();
        for entry in &map.entries {
            let EntryExpr::MapEntry(entry) = &entry.expr else {
                return EvalError::unmodelled("a message");
            };
            let key = match self.weighed(&entry.key)? {
                Value::Text(key) if !entry.optional => key,
                _ => return EvalError::unmodelled("a map key other than a string"),
            };
            fields.insert(key, self.weighed(&entry.value)?);
        }
        Ok(Value::Map(Rc::new(fields)))
    }

    /// Evaluates the expression with one more variable in scope.
    fn value_with(
        &mut self,
        name: &'a str,
        bound: EvalResult,
        expression: &'a IdedExpr,
    ) -> EvalResult {
        self.variables.push((name, bound));
        let result = self.value(expression);
        self.variables.pop();
        result
    }

    /// The parser turns `all`, `exists`, `map` and the like into this one form.
    fn fold(&mut self, fold: &'a ComprehensionExpr) -> EvalResult {
        let items: Vec<Value> = match self.weighed(&fold.iter_range)? {
            _ if fold.iter_var2.is_some() => {
                return EvalError::unmodelled("a macro with two variables");
            }
            Value::List(items) => items.to_vec(),
            Value::Map(fields) | Value::Domains(fields) => {
                fields.keys().cloned().map(Value::Text).collect()
            }
            _ => return operators::no_overload(),
        };
        let mut total = self.value(&fold.accu_init);
        for item in items {
            let condition = self.value_with(&fold.accu_var, total.clone(), &fold.loop_cond)?;
            if let Value::Bool(false) = condition {
                break;
            }
            self.variables.push((&fold.accu_var, total));
            total = self.value_with(&fold.iter_var, Ok(item), &fold.loop_step);
            self.variables.pop();
        }
        self.value_with(&fold.accu_var, total, &fold.result)
    }

    /// `&&` and `||`. A side that decides the result wins even over an error on the other.
    fn logical(&mut self, operator: &str, sides: &'a [IdedExpr]) -> EvalResult {
        let decisive = operator == op::LOGICAL_OR;
        let mut result = Ok(Value::Bool(!decisive));
        for side in sides {
            match self.value(side) {
                Ok(Value::Bool(value)) if value == decisive => return Ok(Value::Bool(decisive)),
                Ok(Value::Bool(_)) => {}
                // The side might have been decisive, so this outranks a runtime error.
                Err(unknown @ EvalError::Unknown(_)) => result = Err(unknown),
                Err(error) if result.is_ok() => result = Err(error),
                Ok(_) if result.is_ok() => result = operators::no_overload(),
                _ => {}
            }
        }
        result
    }

    /// Handles the calls that do not evaluate all their arguments, and passes on the rest.
    fn call(&mut self, call: &'a CallExpr) -> EvalResult {
        // In `sets.contains(a, b)` the target is a namespace, not a value.
        let mut namespace = "";
        let mut target = call.target.as_deref();
        if let Some(name) = target.and_then(identifier)
            && !self.variables.iter().any(|(known, _)| *known == name)
        {
            namespace = name;
            target = None;
        }
        match (namespace, call.func_name.as_str(), call.args.as_slice()) {
            ("cel", "bind", [variable, bound, body]) if let Some(name) = identifier(variable) => {
                let bound = self.value(bound);
                self.value_with(name, bound, body)
            }
            (_, operator @ (op::LOGICAL_AND | op::LOGICAL_OR), sides) => {
                self.logical(operator, sides)
            }
            (_, op::CONDITIONAL, [condition, yes, no]) => match self.value(condition)? {
                Value::Bool(holds) => self.value(if holds { yes } else { no }),
                _ => operators::no_overload(),
            },
            (_, op::NOT_STRICTLY_FALSE, [operand]) => {
                let is_false = matches!(self.value(operand), Ok(Value::Bool(false)));
                Ok(Value::Bool(!is_false))
            }
            (_, op::INDEX, [holder, key]) => {
                operators::index(&self.value(holder)?, &self.value(key)?)
            }
            ("", name @ ("or" | "orValue"), [fallback]) if let Some(target) = target => {
                match self.value(target)? {
                    Value::Optional(None) => self.value(fallback),
                    Value::Optional(Some(value)) if name == "orValue" => Ok((*value).clone()),
                    present @ Value::Optional(_) => Ok(present),
                    _ => operators::no_overload(),
                }
            }
            (_, name, args) => {
                // A method's receiver is its first argument.
                let mut all_args = Vec::from_iter(target);
                all_args.extend(args);
                self.apply(namespace, name, all_args)
            }
        }
    }

    fn apply(&mut self, namespace: &str, name: &str, args: Vec<&'a IdedExpr>) -> EvalResult {
        let args = args
            .into_iter()
            .map(|arg| self.weighed(arg))
            .collect::<Result<Vec<_>, _>>()?;
        // These can take, or give, the product of their arguments' sizes.
        if namespace == "sets" || matches!(name, "replace" | "join") {
            let weights = args.iter().map(Value::weight);
            self.spend(weights.fold(1, usize::saturating_mul))?;
        } else if matches!(name, "matches" | "find" | "findAll") {
            self.spend(PATTERN_STEPS)?;
        }
        let name = if namespace.is_empty() {
            name.into()
        } else {
            format!("{namespace}.{name}")
        };
        operators::apply(&name, &args).unwrap_or_else(|| functions::apply(&name, &args))
    }
}

fn identifier(expression: &IdedExpr) -> Option<&str> {
    match &expression.expr {
        Expr::Ident(name) => Some(name),
        _ => None,
    }
}

fn constant(literal: &LiteralValue) -> EvalResult {
    Ok(match literal {
        LiteralValue::Null => Value::Null,
        LiteralValue::Boolean(value) => Value::Bool(*value.inner()),
        LiteralValue::Int(value) => Value::Int(*value.inner()),
        LiteralValue::UInt(value) => Value::Uint(*value.inner()),
        LiteralValue::Double(value) => Value::Double(*value.inner()),
        LiteralValue::String(value) => Value::text(value.inner()),
        LiteralValue::Bytes(_) => return EvalError::unmodelled("bytes"),
    })
}
