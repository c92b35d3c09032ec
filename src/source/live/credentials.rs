//! Turns token files and credential plugins into a plain token or certificate.
//!
//! Left to `kube`, a plugin runs three times, with no time limit, and its output ends up in error
//! messages. The protocol is that of client-go's `plugin/pkg/client/auth/exec/exec.go`.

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

use super::error::{CredentialsError, LiveError};

const POLL_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Deserialize)]
struct ExecCredential {
    status: ExecCredentialStatus,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ExecCredentialStatus {
    token: Option<String>,
    client_certificate_data: Option<String>,
    client_key_data: Option<String>,
}

/// Whether resolving them again may give other credentials.
pub fn are_renewable(user: &AuthInfo) -> bool {
    user.exec.is_some() || user.token_file.is_some()
}

pub fn resolve(user: &mut AuthInfo, time_left: Duration) -> Result<(), LiveError> {
    if let Some(provider) = &user.auth_provider
        && provider.name != "oidc"
    {
        let error = CredentialsError::RemovedAuthProvider(provider.name.clone());
        return Err(LiveError::Credentials(error));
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
    if let Some(plugin) = user.exec.take()
        && user.token.is_none()
        && !has_certificate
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
    // `kube` panics on a token that cannot go in a header.
    if let Some(token) = &user.token
        && HeaderValue::from_str(token.expose_secret()).is_err()
    {
        return Err(LiveError::Credentials(CredentialsError::InvalidToken));
    }
    Ok(())
}

fn run_plugin(plugin: &ExecConfig, time_left: Duration) -> Result<ExecCredentialStatus, LiveError> {
    let Some(command) = plugin.command.clone() else {
        return Err(LiveError::Credentials(CredentialsError::ExecWithoutCommand));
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
        let credential: Option<ExecCredential> =
            stdout.and_then(|stdout| serde_json::from_reader(stdout).ok());
        sender.send(credential)
    });
    let status = loop {
        match child.try_wait().map_err(cannot_run)? {
            Some(status) => break status,
            None if started.elapsed() < time_left => thread::sleep(POLL_INTERVAL),
            None => {
                child.kill().map_err(cannot_run)?;
                child.wait().map_err(cannot_run)?;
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
    let mut request = json!({
        "apiVersion": plugin.api_version,
        "kind": "ExecCredential",
        "spec": {"interactive": interactive},
    });
    if let Some(cluster) = &plugin.cluster {
        request["spec"]["cluster"] = json!(cluster);
    }
    let mut command = Command::new(program);
    command.args(plugin.args.iter().flatten());
    for variable in plugin.env.iter().flatten() {
        if let Some(name) = variable.get("name")
            && let Some(value) = variable.get("value")
        {
            command.env(name, value);
        }
    }
    command.env("KUBERNETES_EXEC_INFO", request.to_string());
    command.stdout(Stdio::piped());
    if !interactive {
        command.stdin(Stdio::null());
    }
    command
}
