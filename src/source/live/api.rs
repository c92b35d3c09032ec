//! One GET request, retried while that may help.

use std::{
    sync::{LazyLock, OnceLock},
    time::Duration,
};

use http::{HeaderValue, Request, Response, StatusCode, Uri, header};
use jiff::{Timestamp, fmt::rfc2822::DateTimeParser};
use kube::{Client, Config, client::Body};
use regex::Regex;
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, de::DeserializeOwned};

use super::LiveError;

/// For a server error or a cut connection. With doubling waits, that is about eight seconds.
const RETRIES: u32 = 5;
/// For a server that asks for patience; as many as kubectl allows.
const RETRIES_WHEN_THROTTLED: u32 = 10;
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const LONGEST_MESSAGE: usize = 400;
const USER_AGENT: &str = concat!("kubectl-schedsim/", env!("CARGO_PKG_VERSION"));

/// Also finds the credentials that `kube` makes itself, from a password or through OIDC.
static AUTHORIZATION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b(Bearer|Basic) [\w.~+/=-]+").expect("the pattern is valid"));

pub struct Api {
    /// Its address, for messages.
    pub server: String,
    /// The time of its first answer, by its own clock.
    pub first_answered: OnceLock<Timestamp>,
    client: Client,
    token: Option<SecretString>,
    request_timeout: Option<Duration>,
    first_backoff: Duration,
}

impl Api {
    pub fn new(
        mut config: Config,
        request_timeout: Option<Duration>,
        first_backoff: Duration,
    ) -> Result<Self, LiveError> {
        let (server, token) = (
            without_password(&config.cluster_url),
            config.auth_info.token.clone(),
        );
        // `kube` would retry a 503 for minutes, in silence.
        config.default_retry = false;
        config
            .headers
            .push((header::USER_AGENT, HeaderValue::from_static(USER_AGENT)));
        match Client::try_from(config) {
            Ok(client) => Ok(Self {
                server,
                first_answered: OnceLock::new(),
                client,
                token,
                request_timeout,
                first_backoff,
            }),
            Err(error) => Err(LiveError::Connect {
                server,
                source: error.into(),
            }),
        }
    }

    /// The server's `gitVersion`, unless it keeps that to itself.
    pub async fn version(&self) -> Result<Option<String>, LiveError> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Version {
            git_version: Option<String>,
        }
        match self.get::<Version>("/version").await {
            Err(LiveError::Status {
                status: StatusCode::FORBIDDEN | StatusCode::NOT_FOUND,
                ..
            }) => Ok(None),
            result => result.map(|version| version.git_version),
        }
    }

    pub async fn get<T: DeserializeOwned>(&self, path_and_query: &str) -> Result<T, LiveError> {
        let server = || self.server.clone();
        let path = || {
            path_and_query
                .split('?')
                .next()
                .unwrap_or_default()
                .to_owned()
        };
        let limit = self.request_timeout.unwrap_or(Duration::MAX);
        let mut retries = 0;
        loop {
            let mut wait = self.first_backoff * (1 << retries);
            let (error, retries_allowed) =
                match tokio::time::timeout(limit, self.send(path_and_query)).await {
                    Err(_) => {
                        return Err(LiveError::RequestTimeout {
                            server: server(),
                            path: path(),
                            limit,
                        });
                    }
                    Ok(Err(error)) if !was_cut(&error) => {
                        return Err(LiveError::Connect {
                            server: server(),
                            source: error.into(),
                        });
                    }
                    Ok(Err(error)) => (
                        LiveError::Cut {
                            server: server(),
                            path: path(),
                            source: error.into(),
                        },
                        RETRIES,
                    ),
                    Ok(Ok(response)) if response.status() == StatusCode::UNAUTHORIZED => {
                        return Err(LiveError::Unauthorized { server: server() });
                    }
                    Ok(Ok(response)) if response.status().is_success() => {
                        match serde_json::from_slice(response.body()) {
                            Ok(answer) => return Ok(answer),
                            Err(source) => {
                                // A proxy may end a body early and still close the connection cleanly.
                                let retries_allowed = if source.is_eof() { RETRIES } else { 0 };
                                let flaw = self.quotable(&source.to_string());
                                (
                                    LiveError::Malformed {
                                        server: server(),
                                        path: path(),
                                        flaw,
                                    },
                                    retries_allowed,
                                )
                            }
                        }
                    }
                    Ok(Ok(response)) => {
                        wait = retry_after(&response).unwrap_or(wait);
                        let (status, message) =
                            (response.status(), self.message_in(response.body()));
                        (
                            LiveError::Status {
                                server: server(),
                                path: path(),
                                status,
                                message,
                            },
                            retries_for(status),
                        )
                    }
                };
            if retries >= retries_allowed {
                return Err(error);
            }
            retries += 1;
            tokio::time::sleep(wait.min(LONGEST_WAIT)).await;
        }
    }

    /// One try, for text that an answer can do without.
    pub async fn get_text(
        &self,
        path: &str,
        query: &str,
        limit: Duration,
    ) -> Result<String, LiveError> {
        let (server, target, path) = (
            self.server.clone(),
            format!("{path}?{query}"),
            path.to_owned(),
        );
        match tokio::time::timeout(limit, self.send(&target)).await {
            Err(_) => Err(LiveError::RequestTimeout {
                server,
                path,
                limit,
            }),
            Ok(Err(error)) => Err(LiveError::Connect {
                server,
                source: error.into(),
            }),
            Ok(Ok(response)) if response.status().is_success() => {
                Ok(String::from_utf8_lossy(response.body()).into())
            }
            Ok(Ok(response)) => Err(LiveError::Status {
                server,
                path,
                status: response.status(),
                message: self.message_in(response.body()),
            }),
        }
    }

    async fn send(&self, path_and_query: &str) -> Result<Response<Vec<u8>>, kube::Error> {
        let request = Request::get(path_and_query)
            .header(header::ACCEPT, "application/json")
            .body(Body::empty());
        let (head, body) = self
            .client
            .send(request.map_err(kube::Error::HttpError)?)
            .await?
            .into_parts();
        if let Some(date) = head
            .headers
            .get(header::DATE)
            .and_then(|date| DateTimeParser::new().parse_timestamp(date).ok())
        {
            self.first_answered.get_or_init(|| date);
        }
        Ok(Response::from_parts(
            head,
            body.collect_bytes().await?.into(),
        ))
    }

    /// What the server said of a failure.
    fn message_in(&self, body: &[u8]) -> String {
        #[derive(Deserialize)]
        struct Status {
            message: String,
        }
        let message = serde_json::from_slice::<Status>(body).map_or_else(
            |_| String::from_utf8_lossy(body).into_owned(),
            |status| status.message,
        );
        self.quotable(&message)
    }

    /// The server's words as one short line. A proxy's error page may echo the request's credentials.
    fn quotable(&self, words: &str) -> String {
        let mut message = AUTHORIZATION.replace_all(words, "$1 [token]").into_owned();
        if let Some(token) = self
            .token
            .as_ref()
            .map(ExposeSecret::expose_secret)
            .filter(|token| !token.is_empty())
        {
            message = message.replace(token, "[token]");
        }
        let plain = message
            .trim()
            .chars()
            .map(|c| if c.is_control() { ' ' } else { c });
        let line: String = plain.take(LONGEST_MESSAGE).collect();
        if line.is_empty() {
            "no reason given".into()
        } else {
            line
        }
    }
}

/// A refused connection or a bad certificate will not mend by itself, unlike a connection that broke in use.
fn was_cut(error: &kube::Error) -> bool {
    match error {
        kube::Error::HyperError(_) => true,
        kube::Error::Service(cause) => cause
            .downcast_ref::<hyper_util::client::legacy::Error>()
            .is_none_or(|cause| !cause.is_connect()),
        _ => false,
    }
}

fn retries_for(status: StatusCode) -> u32 {
    match status {
        StatusCode::TOO_MANY_REQUESTS => RETRIES_WHEN_THROTTLED,
        _ if status.is_server_error() => RETRIES,
        _ => 0,
    }
}

fn retry_after<B>(response: &Response<B>) -> Option<Duration> {
    response
        .headers()
        .get(header::RETRY_AFTER)?
        .to_str()
        .ok()?
        .parse()
        .ok()
        .map(Duration::from_secs)
}

fn without_password(url: &Uri) -> String {
    let host_and_port = url
        .authority()
        .and_then(|authority| authority.as_str().rsplit('@').next());
    let (scheme, path) = (
        url.scheme_str().unwrap_or_default(),
        url.path().trim_end_matches('/'),
    );
    format!("{scheme}://{}{path}", host_and_port.unwrap_or_default())
}
