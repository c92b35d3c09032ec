//! kubectl's connection flags.

use std::{path::PathBuf, time::Duration};

use secrecy::SecretString;

const DEFAULT_REQUEST_TIMEOUT: Duration = Duration::from_secs(60);
const DEFAULT_DEADLINE: Duration = Duration::from_secs(300);

/// Each field is the value of the flag of its name. A time limit of zero means no limit.
#[derive(Clone, Debug, Default)]
pub struct ConnectionFlags {
    pub kubeconfig: Option<PathBuf>,
    pub context: Option<String>,
    pub cluster: Option<String>,
    pub user: Option<String>,
    pub server: Option<String>,
    pub token: Option<SecretString>,
    pub as_user: Option<String>,
    pub as_group: Vec<String>,
    pub as_uid: Option<String>,
    pub certificate_authority: Option<String>,
    pub client_certificate: Option<String>,
    pub client_key: Option<String>,
    pub insecure_skip_tls_verify: Option<bool>,
    pub tls_server_name: Option<String>,
    pub request_timeout: Option<Duration>,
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

    use super::ConnectionFlags;

    #[test]
    fn zero_means_no_limit() {
        let flags = ConnectionFlags {
            read_deadline: Some(Duration::ZERO),
            ..ConnectionFlags::default()
        };
        assert_eq!(flags.deadline(), None);
        assert_eq!(flags.request_timeout(), Some(Duration::from_secs(60)));
    }
}
