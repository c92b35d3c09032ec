//! Turns token files and credential plugins into a plain token or certificate.
//!
//! Left to `kube`, a plugin runs three times, with no time limit, and its output ends up in error messages.

use std::{
    fs,
    io::{self, IsTerminal},
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use http::HeaderValue;
use kube::config::{AuthInfo, ExecConfig, ExecInteractiveMode};
use secrecy::ExposeSecret;
use serde::Deserialize;
use serde_json::json;

use super::LiveError;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Deserialize)]
struct ExecCredential {
    status: Issued,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Issued {
    token: Option<String>,
    client_certificate_data: Option<String>,
    client_key_data: Option<String>,
}

/// Whether settling them again may give other credentials.
pub fn are_renewable(user: &AuthInfo) -> bool {
    user.exec.is_some() || user.token_file.is_some()
}

pub fn settle(user: &mut AuthInfo, time_left: Duration) -> Result<(), LiveError> {
    if let Some(provider) = user
        .auth_provider
        .as_ref()
        .filter(|provider| provider.name != "oidc")
    {
        let advice = format!(
            "kubectl has removed the {} auth provider; use its credential plugin",
            provider.name
        );
        return Err(LiveError::Credentials(advice));
    }
    user.token.take_if(|token| token.expose_secret().is_empty());
    if let Some(path) = user.token_file.take().filter(|path| !path.is_empty()) {
        match fs::read_to_string(&path) {
            Ok(token) => user.token = Some(token.trim().into()),
            Err(_) if user.token.is_some() => {}
            Err(source) => {
                return Err(LiveError::File {
                    path: path.into(),
                    source,
                });
            }
        }
    }
    let has_certificate =
        user.client_certificate.is_some() || user.client_certificate_data.is_some();
    if let Some(plugin) = user
        .exec
        .take()
        .filter(|_| user.token.is_none() && !has_certificate)
    {
        let issued = run_plugin(&plugin, time_left)?;
        user.token = issued.token.map(Into::into);
        user.client_certificate_data = issued
            .client_certificate_data
            .map(|pem| STANDARD.encode(pem));
        user.client_key_data = issued
            .client_key_data
            .map(|pem| STANDARD.encode(pem).into());
    }
    // `kube` would panic.
    if user
        .token
        .as_ref()
        .is_some_and(|token| HeaderValue::from_str(token.expose_secret()).is_err())
    {
        return Err(LiveError::Credentials(
            "the token has a line break or another control character".into(),
        ));
    }
    Ok(())
}

fn run_plugin(plugin: &ExecConfig, time_left: Duration) -> Result<Issued, LiveError> {
    let Some(command) = plugin.command.clone() else {
        return Err(LiveError::Credentials(
            "the kubeconfig's `exec` has no command".into(),
        ));
    };
    let cannot_run = |source| LiveError::PluginStart {
        command: command.clone(),
        source,
        install_hint: plugin.install_hint.clone(),
    };
    let started = Instant::now();
    let mut child = invocation(&command, plugin).spawn().map_err(cannot_run)?;

    // On a thread, so that neither a full pipe nor one that stays open outlasts the deadline.
    let (sender, output) = mpsc::channel();
    let stdout = child.stdout.take();
    thread::spawn(move || {
        sender.send(
            stdout
                .map(serde_json::from_reader::<_, ExecCredential>)
                .and_then(Result::ok),
        )
    });
    let status = loop {
        match child.try_wait().map_err(cannot_run)? {
            Some(status) => break status,
            None if started.elapsed() < time_left => thread::sleep(POLL_INTERVAL),
            None => {
                child
                    .kill()
                    .and_then(|()| child.wait())
                    .map_err(cannot_run)?;
                return Err(LiveError::PluginHangs { command });
            }
        }
    };
    if !status.success() {
        return Err(LiveError::PluginFailed { command, status });
    }
    match output.recv_timeout(time_left.saturating_sub(started.elapsed())) {
        Ok(Some(ExecCredential { status }))
            if status.token.is_some() || status.client_key_data.is_some() =>
        {
            Ok(status)
        }
        Ok(_) => Err(LiveError::PluginOutput { command }),
        Err(_) => Err(LiveError::PluginHangs { command }),
    }
}

fn invocation(program: &str, plugin: &ExecConfig) -> Command {
    // A manifest piped to `apply -f -` is not the plugin's to read.
    let interactive =
        plugin.interactive_mode != Some(ExecInteractiveMode::Never) && io::stdin().is_terminal();
    let mut request = json!({"apiVersion": plugin.api_version, "kind": "ExecCredential", "spec": {"interactive": interactive}});
    if let Some(cluster) = &plugin.cluster {
        request["spec"]["cluster"] = json!(cluster);
    }
    let mut command = Command::new(program);
    command
        .args(plugin.args.iter().flatten())
        .envs(
            plugin
                .env
                .iter()
                .flatten()
                .filter_map(|entry| entry.get("name").zip(entry.get("value"))),
        )
        .env("KUBERNETES_EXEC_INFO", request.to_string())
        .stdin(if interactive {
            Stdio::inherit()
        } else {
            Stdio::null()
        })
        .stdout(Stdio::piped());
    command
}
