use std::error::Error;

use miette::{GraphicalReportHandler, GraphicalTheme};

use super::{BUILT_IN, POD_JSON, POD_YAML, as_item, gzip, read};
use crate::source::files::{Purpose, limits, parse_document, read_paths};

#[track_caller]
fn check(saved: impl AsRef<[u8]>, start: &str) {
    let message = read(saved)
        .map(|inventory| inventory.entries.len())
        .unwrap_err()
        .to_string();
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn an_invalid_field_is_named_with_its_line() {
    let bad = POD_YAML.replace("500m", "3GB");
    let cause = "Pod shop/web: spec.containers[0].resources.requests.cpu: invalid quantity \"3GB\"";
    check(format!("{POD_YAML}---\n{bad}"), &format!("f:23: {cause}"));
    check(
        format!("kind: List\nitems:\n{}{}", as_item(POD_YAML), as_item(&bad)),
        &format!("f:24: {cause}"),
    );
    let json = POD_JSON.replace("\"cpu\":\"500m\"", "\n\"cpu\":\"3GB\"");
    check(
        format!("{{\"kind\":\"List\",\"items\":[\n{POD_JSON},\n{json}]}}"),
        &format!("f:4: {cause}"),
    );
    check(
        POD_YAML.replace("web", "no"),
        "f:4: Pod: metadata.name: invalid type: boolean",
    );
}

#[test]
fn an_object_needs_a_kind_and_a_name() {
    check(
        POD_YAML.replace("kind: Pod\n", ""),
        "f:1: the object has no `kind`",
    );
    check(
        POD_YAML.replace("apiVersion: v1\n", ""),
        "f:1: Pod shop/web: the object has no `apiVersion`",
    );
    check(
        POD_YAML.replace("  name: web\n", ""),
        "f:3: Pod: the object has no `metadata.name`",
    );
    check(
        "kind: List\nitems:\n- metadata: {name: a}\n",
        "f:3: the object has no `kind`",
    );
    assert!(read(POD_YAML.replace("name: web", "generateName: web-")).is_ok());
}

#[test]
fn usual_mistakes_are_recognised() {
    check(
        "NAME    READY   STATUS\nweb-1   1/1     Running\n",
        "f:1: this is what kubectl prints for people",
    );
    check(
        "$ kubectl get po -A\nNAMESPACE  NAME\nshop  web\n",
        "f:2: this is what kubectl prints for people",
    );
    check(
        POD_YAML.replace("500m", "{{ .Values.cpu }}"),
        "f:11: this is a Helm template",
    );
    check(
        POD_YAML.replace("web", "web-{{ .Release.Name }}"),
        "f:4: Pod shop/web-{{ .Release.Name }}: this is a Helm",
    );
    check(
        format!("{{{{- if .Values.on }}}}\n{POD_YAML}{{{{- end }}}}"),
        "f:1: this is a Helm template",
    );
    check(
        format!("\n{}", POD_YAML.replace("  name: web", "\tname: web")),
        "f:5: invalid YAML: this character",
    );
    check(
        format!("[\n{}]", POD_JSON.replace("\"web\"", "\n\"web")),
        "f:3: invalid JSON",
    );
    check(
        format!("```yaml\n{POD_YAML}```"),
        "f:1: a Markdown code fence",
    );
    check(format!("// saved\n{POD_YAML}"), "f:1: a `//` comment");
    check(POD_YAML.replace(": ", ":\u{a0}"), "f:1: a no-break space");
    check(
        "hello",
        "f:1: expected a Kubernetes object, found plain text",
    );
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let json =
        format!("{{\"apiVersion\":\"v1\",\"items\":[{POD_JSON},{POD_JSON}],\"kind\":\"List\"}}");
    for length in 1..json.len() {
        check(&json[..length], "f:1: the file is cut short");
    }
    let yaml = format!("apiVersion: v1\nitems:\n{}", as_item(POD_YAML).repeat(2));
    for length in "apiVersion: v1\nitems:\n-".len()..yaml.len() {
        assert!(
            read(&yaml[..length])
                .unwrap_err()
                .to_string()
                .contains("cut short"),
            "{}",
            &yaml[..length]
        );
    }
    let compressed = gzip(json.as_bytes());
    check(
        &compressed[..compressed.len() - 10],
        ": the file is cut short",
    );
}

#[test]
fn a_newer_snapshot_is_refused_before_its_items() {
    let text = "{\"apiVersion\":\"schedsim/v1\",\"kind\":\"Snapshot\",\n\"formatVersion\":2,\"items\":[{}]}";
    check(text, "f:2: the snapshot has format 2");
    let text = "{\"items\":[\n\n],\"apiVersion\":\"schedsim/v1\",\"kind\":\"Snapshot\",\n\"formatVersion\":2}";
    check(text, "f:4: the snapshot has format 2");
}

#[test]
fn limits_hold() {
    check("[".repeat(100_000), "f:1: nested deeper");
    check(
        format!("a: {}", "[\"]\",".repeat(100_000)),
        "f:1: nested deeper",
    );
    check("{\"a\":".repeat(100_000), "f:1: nested deeper");
    check(
        format!("a: {}", r#"["\"]","#.repeat(100_000)),
        "f:1: nested deeper",
    );
    check("[ #]\n".repeat(100_000), "f:1001: nested deeper");
    check("- ".repeat(10_000), "f:1: nested deeper");
    check(
        format!("a: {}", "x".repeat(limits::OBJECT_BYTES)),
        "f:1: one object is larger",
    );
    check(
        format!("{{\"a\":[{}0]}}", "0,".repeat(limits::OBJECT_VALUES)),
        "f:1: one object has more",
    );
    let laughs: String = (1..12)
        .map(|i| format!("a{i}: &a{i} [{}]\n", format!("*a{},", i - 1).repeat(9)))
        .collect();
    let wide = format!(
        "a: &a {}\nb: [{}]",
        "x".repeat(45_000),
        "*a,".repeat(15_000)
    );
    let small = format!("a: &a [{}]\nb: [{}]", "x,".repeat(200), "*a,".repeat(200));
    for text in [format!("a0: &a0 x\n{laughs}"), wide, small] {
        assert!(
            read(text)
                .unwrap_err()
                .to_string()
                .ends_with("YAML aliases expand past the limit")
        );
    }
    let comment = gzip(format!("#{}\n", "#".repeat(limits::MIB)).as_bytes());
    check(comment.repeat(1000), "f: decompresses past the limit");
}

#[test]
fn a_missing_file_keeps_its_source() {
    let error = read_paths(
        &["absent.yaml".into()],
        BUILT_IN,
        Purpose::Snapshot,
        &|_, _| (),
    )
    .unwrap_err();
    assert_eq!(error.to_string(), "absent.yaml: cannot be read");
    assert!(error.source().unwrap().is::<std::io::Error>());
}

#[test]
fn a_document_must_be_the_only_one() {
    assert_eq!(
        parse_document("f", "# no\n").unwrap_err().to_string(),
        "f: expected one document, found none"
    );
    let error = parse_document("f", "a: 1\n---\nb: 2\n").unwrap_err();
    assert_eq!(
        error.to_string(),
        "f:3: expected one document, found a second"
    );
}

#[test]
fn the_report_shows_the_line_without_control_characters() {
    let text = format!(
        "{}{}",
        "\n".repeat(1000),
        POD_YAML.replace("500m", "\"\\e[2J\" # \u{202e}")
    );
    let mut report = String::new();
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::none());
    handler
        .render_report(&mut report, &read(text).unwrap_err())
        .unwrap();
    assert!(
        report.contains("[f:1011:9]") && report.contains(" 1011 |         cpu: \"\\e[2J\""),
        "{report}"
    );
    assert!(!report.contains(['\u{1b}', '\u{202e}']), "{report}");
}
