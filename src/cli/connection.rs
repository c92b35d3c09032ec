//! kubectl's connection flags, as they are typed.

use std::{path::PathBuf, time::Duration};

use secrecy::SecretString;

use crate::{model::parse_duration, source::ConnectionFlags};

// No doc comment: clap would make it the description of the command that flattens these in.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct ConnectionArgs {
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

impl From<ConnectionArgs> for ConnectionFlags {
    fn from(args: ConnectionArgs) -> Self {
        Self {
            kubeconfig: args.kubeconfig,
            context: args.context,
            cluster: args.cluster,
            user: args.user,
            server: args.server,
            token: args.token,
            as_user: args.as_user,
            as_group: args.as_group,
            as_uid: args.as_uid,
            certificate_authority: args.certificate_authority,
            client_certificate: args.client_certificate,
            client_key: args.client_key,
            insecure_skip_tls_verify: args.insecure_skip_tls_verify,
            tls_server_name: args.tls_server_name,
            request_timeout: args.request_timeout,
            read_deadline: args.read_deadline,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use clap::Parser;

    use super::{ConnectionArgs, ConnectionFlags};

    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        flags: ConnectionArgs,
    }

    fn parse(line: &str) -> Result<ConnectionFlags, clap::Error> {
        Command::try_parse_from(["schedsim"].into_iter().chain(line.split(' ')))
            .map(|command| command.flags.into())
    }

    #[test]
    fn takes_kubectls_spellings() {
        let flags = parse(
            "--insecure-skip-tls-verify --as a --as-group b --as-group c --request-timeout 5",
        )
        .unwrap();
        assert_eq!(flags.insecure_skip_tls_verify, Some(true));
        assert_eq!(flags.as_group, ["b", "c"]);
        assert_eq!(flags.request_timeout, Some(Duration::from_secs(5)));
        assert_eq!(
            parse("--insecure-skip-tls-verify=false")
                .unwrap()
                .insecure_skip_tls_verify,
            Some(false)
        );
        assert_eq!(
            parse("--read-deadline 1m30s").unwrap().read_deadline,
            Some(Duration::from_secs(90))
        );
        assert_eq!(
            parse("--read-deadline 0").unwrap().read_deadline,
            Some(Duration::ZERO)
        );
        assert!(parse("--request-timeout=-1s").is_err());
    }

    #[test]
    fn debug_hides_the_token() {
        assert!(!format!("{:?}", parse("--token hunter2").unwrap()).contains("hunter2"));
    }
}
