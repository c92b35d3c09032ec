//! Walks an expression, within a budget of steps and of depth.

use std::rc::Rc;

use cel::{
    IdedExpr,
    common::ast::{
        CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue, MapExpr, operators as op,
    },
};

use super::{
    Fault, functions, operators,
    value::{Fields, Value},
};

const MAX_STEPS: usize = 20_000;
const MAX_DEPTH: usize = 64;
/// What compiling a regular expression counts as.
const PATTERN_STEPS: usize = 500;

pub type Outcome = Result<Value, Fault>;

pub fn run(expression: &IdedExpr, device: Value) -> Outcome {
    Evaluator {
        variables: vec![("device", Ok(device))],
        steps: 0,
        depth: 0,
    }
    .value(expression)
}

struct Evaluator<'a> {
    /// Innermost last. A fault counts only if its variable is read.
    variables: Vec<(&'a str, Outcome)>,
    steps: usize,
    depth: usize,
}

impl<'a> Evaluator<'a> {
    fn spend(&mut self, steps: usize) -> Result<(), Fault> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS || self.depth > MAX_DEPTH {
            return Err(Fault::Unknown("is too costly to evaluate here".into()));
        }
        Ok(())
    }

    fn value(&mut self, expression: &'a IdedExpr) -> Outcome {
        self.spend(1)?;
        self.depth += 1;
        let outcome = self.visit(&expression.expr);
        self.depth -= 1;
        outcome
    }

    /// A value that is about to be copied or searched, so that its size counts.
    fn weighed(&mut self, expression: &'a IdedExpr) -> Outcome {
        let value = self.value(expression)?;
        self.spend(value.weight())?;
        Ok(value)
    }

    fn visit(&mut self, expression: &'a Expr) -> Outcome {
        match expression {
            Expr::Literal(literal) => constant(literal),
            Expr::Ident(name) => match self.variables.iter().rfind(|(known, _)| known == name) {
                Some((_, outcome)) => outcome.clone(),
                None => Fault::unmodelled(format_args!("the name {name}")),
            },
            Expr::Select(select) => {
                let (holder, key) = (self.value(&select.operand)?, Value::text(&select.field));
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
            _ => Fault::unmodelled("a message or an optional list entry"),
        }
    }

    fn map(&mut self, map: &'a MapExpr) -> Outcome {
        let mut fields = Fields::new();
        for entry in &map.entries {
            let EntryExpr::MapEntry(entry) = &entry.expr else {
                return Fault::unmodelled("a message");
            };
            match self.weighed(&entry.key)? {
                Value::Text(key) if !entry.optional => {
                    fields.insert(key, self.weighed(&entry.value)?)
                }
                _ => return Fault::unmodelled("a map key other than a string"),
            };
        }
        Ok(Value::Map(Rc::new(fields)))
    }

    fn with<T>(&mut self, name: &'a str, outcome: Outcome, then: impl FnOnce(&mut Self) -> T) -> T {
        self.variables.push((name, outcome));
        let result = then(self);
        self.variables.pop();
        result
    }

    /// The parser turns `all`, `exists`, `map` and the like into this one form.
    fn fold(&mut self, fold: &'a ComprehensionExpr) -> Outcome {
        let items: Vec<Value> = match self.weighed(&fold.iter_range)? {
            _ if fold.iter_var2.is_some() => {
                return Fault::unmodelled("a macro with two variables");
            }
            Value::List(items) => items.to_vec(),
            Value::Map(fields) | Value::Domains(fields) => {
                fields.keys().cloned().map(Value::Text).collect()
            }
            _ => return operators::no_overload(),
        };
        let mut total = self.value(&fold.accu_init);
        for item in items {
            if let Value::Bool(false) = self.with(&fold.accu_var, total.clone(), |this| {
                this.value(&fold.loop_cond)
            })? {
                break;
            }
            let step = |this: &mut Self| {
                this.with(&fold.iter_var, Ok(item), |this| this.value(&fold.loop_step))
            };
            total = self.with(&fold.accu_var, total, step);
        }
        self.with(&fold.accu_var, total, |this| this.value(&fold.result))
    }

    /// `&&` and `||`: a side that is `decisive` wins even over a fault on the other.
    fn either(&mut self, decisive: bool, sides: &'a [IdedExpr]) -> Outcome {
        let mut result = Ok(Value::Bool(!decisive));
        for side in sides {
            match self.value(side) {
                Ok(Value::Bool(value)) if value == decisive => return Ok(Value::Bool(decisive)),
                Ok(Value::Bool(_)) => {}
                unknown @ Err(Fault::Unknown(_)) => result = unknown,
                failed => result = result.and(failed).and(operators::no_overload()),
            }
        }
        result
    }

    fn call(&mut self, call: &'a CallExpr) -> Outcome {
        let is_bound = |name: &str| self.variables.iter().any(|(known, _)| *known == name);
        let (namespace, target) = match call.target.as_deref() {
            Some(IdedExpr {
                expr: Expr::Ident(name),
                ..
            }) if !is_bound(name) => (name.as_str(), None),
            target => ("", target),
        };
        match (namespace, call.func_name.as_str(), call.args.as_slice()) {
            (
                "cel",
                "bind",
                [
                    IdedExpr {
                        expr: Expr::Ident(name),
                        ..
                    },
                    bound,
                    body,
                ],
            ) => {
                let bound = self.value(bound);
                self.with(name, bound, |this| this.value(body))
            }
            (_, op::LOGICAL_AND, sides) => self.either(false, sides),
            (_, op::LOGICAL_OR, sides) => self.either(true, sides),
            (_, op::CONDITIONAL, [condition, yes, no]) => match self.value(condition)? {
                Value::Bool(holds) => self.value(if holds { yes } else { no }),
                _ => operators::no_overload(),
            },
            (_, op::NOT_STRICTLY_FALSE, [it]) => Ok(Value::Bool(!matches!(
                self.value(it),
                Ok(Value::Bool(false))
            ))),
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
                self.apply(namespace, name, target.into_iter().chain(args).collect())
            }
        }
    }

    fn apply(&mut self, namespace: &str, name: &str, args: Vec<&'a IdedExpr>) -> Outcome {
        let args = args
            .into_iter()
            .map(|arg| self.weighed(arg))
            .collect::<Result<Vec<_>, _>>()?;
        // These can take, or give, the product of their arguments' sizes.
        if namespace == "sets" || matches!(name, "replace" | "join") {
            self.spend(
                args.iter()
                    .fold(1, |product, arg| arg.weight().saturating_mul(product)),
            )?;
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

fn constant(literal: &LiteralValue) -> Outcome {
    Ok(match literal {
        LiteralValue::Null => Value::Null,
        LiteralValue::Boolean(value) => Value::Bool(*value.inner()),
        LiteralValue::Int(value) => Value::Int(*value.inner()),
        LiteralValue::UInt(value) => Value::Uint(*value.inner()),
        LiteralValue::Double(value) => Value::Double(*value.inner()),
        LiteralValue::String(value) => Value::text(value.inner()),
        LiteralValue::Bytes(_) => return Fault::unmodelled("bytes"),
    })
}
