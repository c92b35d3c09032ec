use serde_json::json;

use super::{EvalError, Program};

fn evaluate(expression: &str) -> Result<bool, EvalError> {
    let device = json!({
        "name": "gpu-0",
        "attributes": {"model": {"string": "A100-SXM"}, "numa": {"int": 1}, "other.io/driver": {"version": "1.10.0"}},
        "capacity": {"memory": {"value": "40Gi"}},
    });
    let source = format!("cel.bind(gpu, device.attributes['gpu.io'], {expression})");
    Program::of(&source).selects("gpu.io", &serde_json::from_value(device).unwrap())
}

#[test]
fn these_hold() {
    for expression in [
        "device.driver == 'gpu.io' && gpu.numa in [0, 1] && gpu.numa < 1.5",
        "device.capacity['gpu.io'].memory.compareTo(quantity('40960Mi')) == 0",
        "quantity('1500m').add(1).asApproximateFloat() == 2.5 && !quantity('1500m').isInteger()",
        "device.attributes['other.io'].driver.isGreaterThan(semver('1.9.0'))",
        "semver('v1.02', true) == semver('1.2.0+build') && !isSemver('1.2')",
        "gpu.model.lowerAscii().matches('^a[0-9]+') && gpu.model.split('-')[1] == 'SXM'",
        "gpu.model.substring(1, 4) == '100' && gpu.model.indexOf('-') == 4",
        "!has(gpu.absent) && !('absent.io' in device.attributes) && size(device.attributes['absent.io']) == 0",
        "gpu.?absent.orValue(7) == 7 && gpu[?'numa'].hasValue()",
        "gpu.absent == 1 || true",
        "!(unheardOf() && false)",
        "gpu.exists(name, name == 'numa') && [1, 2].all(n, n > 0) && [1, 2].map(n, n * 2) == [2, 4]",
        "[0, 1].exists(n, 1 / n == 1)",
    ] {
        assert_eq!(evaluate(expression), Ok(true), "{expression}");
    }
}

#[test]
fn these_fail_as_in_kubernetes() {
    for (expression, message) in [
        ("gpu.absent == 1 && true", "no such key: absent"),
        ("gpu.model > 1", "no such overload"),
        ("9223372036854775807 + gpu.numa > 0", "integer overflow"),
        ("1 / (gpu.numa - 1) > 0", "division by zero"),
    ] {
        assert_eq!(
            evaluate(expression),
            Err(EvalError::Runtime(message.into())),
            "{expression}"
        );
    }
}

#[test]
fn what_is_unmodelled_or_hostile_has_no_answer() {
    let doubling = |seed: &str, twice: &str| {
        format!(
            "cel.bind(a, {seed}, {}a == a{})",
            format!("cel.bind(a, {twice}, ").repeat(24),
            ")".repeat(24)
        )
    };
    for expression in [
        "url('https://example.com').getHost() == ''".into(),
        "gpu.absent == 1 || unheardOf()".into(),
        "gpu.model ==".into(),
        format!("{}true{}", "(".repeat(4000), ")".repeat(4000)),
        format!("{}true", "[".repeat(9000)),
        format!("{}1 > 0", "1+".repeat(4000)),
        format!("gpu{}", ".a".repeat(4000)),
        format!("{}true", "true?true:".repeat(900)),
        format!(
            "{}true{}",
            "[0,1,2,3,4,5,6,7,8,9].all(n, ".repeat(12),
            ")".repeat(12)
        ),
        doubling("'text'", "a + a + a"),
        doubling("[1]", "[a, a, a]"),
        "gpu.model.matches('((a{1000}){1000}){1000}')".into(),
    ] {
        assert!(
            matches!(evaluate(&expression), Err(EvalError::Unknown(_))),
            "{expression:.80}"
        );
    }
}
