//! kubectl's connection flags.

use std::{path::PathBuf, time::Duration};

use secrecy::SecretString;

use crate::model::parse_duration;

const DEFAULT_REQUEST_TIMEOUT: Duration = Duration::from_secs(60);
const DEFAULT_DEADLINE: Duration = Duration::from_secs(300);

// No doc comment: clap would make it the description of the command that flattens these in.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct ConnectionFlags {
    /// The kubeconfig file to use, in place of $KUBECONFIG or ~/.kube/config
    #[arg(long, global = true, help_heading = "Connection", value_name = "FILE")]
    pub kubeconfig: Option<PathBuf>,

    /// The kubeconfig context to use
    #[arg(long, global = true, help_heading = "Connection", value_name = "NAME")]
    pub context: Option<String>,

    /// The kubeconfig cluster to use
    #[arg(long, global = true, help_heading = "Connection", value_name = "NAME")]
    pub cluster: Option<String>,

    /// The kubeconfig user to use
    #[arg(long, global = true, help_heading = "Connection", value_name = "NAME")]
    pub user: Option<String>,

    /// The address of the API server
    #[arg(
        short,
        long,
        global = true,
        help_heading = "Connection",
        value_name = "URL"
    )]
    pub server: Option<String>,

    /// A bearer token for the API server
    #[arg(long, global = true, help_heading = "Connection")]
    pub token: Option<SecretString>,

    /// A user or service account to impersonate
    #[arg(
        long = "as",
        global = true,
        help_heading = "Connection",
        value_name = "USER"
    )]
    pub as_user: Option<String>,

    /// A group to impersonate (repeatable)
    #[arg(long, global = true, help_heading = "Connection", value_name = "GROUP")]
    pub as_group: Vec<String>,

    /// A UID to impersonate
    #[arg(long, global = true, help_heading = "Connection", value_name = "UID")]
    pub as_uid: Option<String>,

    /// The certificate of the authority that signed the server's
    #[arg(long, global = true, help_heading = "Connection", value_name = "FILE")]
    pub certificate_authority: Option<String>,

    /// A client certificate for TLS
    #[arg(long, global = true, help_heading = "Connection", value_name = "FILE")]
    pub client_certificate: Option<String>,

    /// The key of the client certificate
    #[arg(long, global = true, help_heading = "Connection", value_name = "FILE")]
    pub client_key: Option<String>,

    /// Do not check the server's certificate, which makes the connection insecure
    #[arg(long, global = true, help_heading = "Connection", value_name = "BOOL")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    pub insecure_skip_tls_verify: Option<bool>,

    /// The name to expect in the server's certificate, if not its host name
    #[arg(long, global = true, help_heading = "Connection", value_name = "NAME")]
    pub tls_server_name: Option<String>,

    /// How long to wait for one request; 0 for no limit [default: 1m]
    #[arg(long, global = true, help_heading = "Connection", value_name = "DURATION", value_parser = parse_duration)]
    pub request_timeout: Option<Duration>,

    /// How long reading the whole cluster may take; 0 for no limit [default: 5m]
    #[arg(long, global = true, help_heading = "Connection", value_name = "DURATION", value_parser = parse_duration)]
    pub read_deadline: Option<Duration>,
}

impl ConnectionFlags {
    pub(super) fn request_timeout(&self) -> Option<Duration> {
        Some(self.request_timeout.unwrap_or(DEFAULT_REQUEST_TIMEOUT))
            .filter(|limit| !limit.is_zero())
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        Some(self.read_deadline.unwrap_or(DEFAULT_DEADLINE)).filter(|limit| !limit.is_zero())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use clap::Parser;

    use super::ConnectionFlags;

    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        flags: ConnectionFlags,
    }

    fn parse(line: &str) -> Result<ConnectionFlags, clap::Error> {
        Command::try_parse_from(["schedsim"].into_iter().chain(line.split(' ')))
            .map(|command| command.flags)
    }

    #[test]
    fn takes_kubectls_spellings() {
        let flags = parse(
            "--insecure-skip-tls-verify --as a --as-group b --as-group c --request-timeout 5",
        )
        .unwrap();
        assert_eq!(flags.insecure_skip_tls_verify, Some(true));
        assert_eq!(flags.as_group, ["b", "c"]);
        assert_eq!(flags.request_timeout(), Some(Duration::from_secs(5)));
        assert_eq!(
            parse("--insecure-skip-tls-verify=false")
                .unwrap()
                .insecure_skip_tls_verify,
            Some(false)
        );
        assert_eq!(
            parse("--read-deadline 1m30s").unwrap().deadline(),
            Some(Duration::from_secs(90))
        );
        assert_eq!(parse("--read-deadline 0").unwrap().deadline(), None);
        assert!(parse("--request-timeout=-1s").is_err());
    }

    #[test]
    fn debug_hides_the_token() {
        assert!(!format!("{:?}", parse("--token hunter2").unwrap()).contains("hunter2"));
    }
}
