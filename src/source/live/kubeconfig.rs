//! Which cluster to read and as whom, by kubectl's rules. `kube` only parses the files, since its own rules differ.

use std::{env, ffi::OsString, io::ErrorKind, net::IpAddr, path::PathBuf};

use http::Uri;
use itertools::Itertools;
use kube::{
    Config,
    config::{
        AuthInfo, Cluster, Context, Kubeconfig, KubeconfigError, NamedAuthInfo, NamedCluster,
        NamedContext,
    },
};
use secrecy::ExposeSecret;

use super::{ConnectionFlags, LiveError};

const SERVICE_ACCOUNT: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

pub struct Target {
    pub config: Config,
    pub context: Option<String>,
}

/// What the rules read besides flags and files.
#[derive(Default)]
pub struct Environment {
    pub kubeconfig: Option<OsString>,
    pub home: Option<PathBuf>,
    /// The API server of the pod that this runs in.
    pub in_cluster_server: Option<String>,
}

impl Environment {
    pub fn of_process() -> Self {
        Self {
            kubeconfig: env::var_os("KUBECONFIG").filter(|paths| !paths.is_empty()),
            home: env::home_dir(),
            in_cluster_server: Config::incluster()
                .ok()
                .map(|config| config.cluster_url.to_string()),
        }
    }

    fn search_path(&self) -> Vec<PathBuf> {
        match &self.kubeconfig {
            Some(paths) => env::split_paths(paths)
                .filter(|path| !path.as_os_str().is_empty())
                .collect(),
            None => self
                .home
                .iter()
                .map(|home| home.join(".kube").join("config"))
                .collect(),
        }
    }
}

pub fn resolve(flags: &ConnectionFlags, environment: &Environment) -> Result<Target, LiveError> {
    let explicit = flags
        .kubeconfig
        .clone()
        .filter(|path| !path.as_os_str().is_empty());
    let paths = explicit
        .clone()
        .map_or_else(|| environment.search_path(), |path| vec![path]);
    let files = merge(&paths, explicit.is_some())?;

    let context_name = given(&flags.context).or(given(&files.current_context));
    let contexts = files
        .contexts
        .iter()
        .map(|named| (&named.name, &named.context));
    let mut context = find("context", context_name.as_ref(), contexts)?;
    let clusters = files
        .clusters
        .iter()
        .map(|named| (&named.name, &named.cluster));
    let mut cluster = match given(&flags.cluster) {
        None if given(&flags.server).is_some() => {
            find("cluster", Some(&context.cluster), clusters).unwrap_or_default()
        }
        name => find(
            "cluster",
            name.as_ref().or(Some(&context.cluster)),
            clusters,
        )?,
    };
    let users = files
        .auth_infos
        .iter()
        .map(|named| (&named.name, &named.auth_info));
    let mut user = match given(&flags.user) {
        // kubectl lets a context name a user that is not there, as is common with --token.
        None => find("user", context.user.as_ref(), users).unwrap_or_default(),
        name => find("user", name.as_ref(), users)?,
    };

    if given(&cluster.server).or(given(&flags.server)).is_none() {
        let Some(server) = environment
            .in_cluster_server
            .clone()
            .filter(|_| explicit.is_none())
        else {
            return Err(no_cluster(&paths, &files, context_name.as_deref()));
        };
        use_service_account(server, &mut context, &mut cluster, &mut user);
    }
    override_cluster(&mut cluster, flags);
    override_user(&mut user, flags)?;
    Ok(Target {
        config: assemble(context, cluster, user)?,
        context: context_name,
    })
}

/// kubectl takes an empty value as no value.
fn given(value: &Option<String>) -> Option<String> {
    value.clone().filter(|value| !value.is_empty())
}

/// The first file to set a value or define a name wins.
fn merge(paths: &[PathBuf], must_exist: bool) -> Result<Kubeconfig, LiveError> {
    paths.iter().try_fold(
        Kubeconfig::default(),
        |merged, path| match Kubeconfig::read_from(path) {
            Ok(file) => {
                let current_context = given(&file.current_context);
                Ok(merged.merge(Kubeconfig {
                    current_context,
                    kind: None,
                    api_version: None,
                    ..file
                })?)
            }
            Err(KubeconfigError::ReadConfig(error, _))
                if error.kind() == ErrorKind::NotFound && !must_exist =>
            {
                Ok(merged)
            }
            Err(KubeconfigError::ReadConfig(source, path)) => Err(LiveError::File { path, source }),
            Err(KubeconfigError::Parse(error)) => Err(LiveError::KubeconfigSyntax {
                path: path.clone(),
                line: error.location().map(|at| at.line()),
            }),
            Err(error) => Err(error.into()),
        },
    )
}

fn find<'a, T: Clone + Default + 'a>(
    what: &'static str,
    name: Option<&String>,
    mut entries: impl Iterator<Item = (&'a String, &'a Option<T>)>,
) -> Result<T, LiveError> {
    let Some(name) = name.filter(|name| !name.is_empty()) else {
        return Ok(T::default());
    };
    let entry = entries
        .find(|(known, _)| *known == name)
        .map(|(_, entry)| entry.clone().unwrap_or_default());
    entry.ok_or_else(|| LiveError::UnknownName {
        what,
        name: name.clone(),
    })
}

fn no_cluster(paths: &[PathBuf], files: &Kubeconfig, context: Option<&str>) -> LiveError {
    let reason = match context {
        Some(context) => format!("context \"{context}\" has no server"),
        None if !files.contexts.is_empty() => "the kubeconfig has no current context".into(),
        None if paths.is_empty() => "there is no kubeconfig".into(),
        None => format!(
            "none is configured in {}",
            paths.iter().map(|path| path.display()).join(" or ")
        ),
    };
    LiveError::NoCluster { reason }
}

fn use_service_account(
    server: String,
    context: &mut Context,
    cluster: &mut Cluster,
    user: &mut AuthInfo,
) {
    let file = |name| format!("{SERVICE_ACCOUNT}/{name}");
    *cluster = Cluster {
        server: Some(server),
        certificate_authority: Some(file("ca.crt")),
        ..Cluster::default()
    };
    *user = AuthInfo {
        token_file: Some(file("token")),
        ..AuthInfo::default()
    };
    let own_namespace = || {
        std::fs::read_to_string(file("namespace"))
            .ok()
            .map(|name| name.trim().to_owned())
    };
    context.namespace = given(&context.namespace).or_else(own_namespace);
}

fn override_cluster(cluster: &mut Cluster, flags: &ConnectionFlags) {
    if let Some(server) = given(&flags.server) {
        (cluster.server, cluster.tls_server_name) = (Some(server), None);
    }
    cluster.server = cluster.server.take().map(|url| {
        if url.contains("://") {
            url
        } else {
            format!("https://{url}")
        }
    });
    cluster.tls_server_name = given(&flags.tls_server_name).or(given(&cluster.tls_server_name));
    if flags.insecure_skip_tls_verify == Some(true) || given(&flags.certificate_authority).is_some()
    {
        cluster.insecure_skip_tls_verify = flags.insecure_skip_tls_verify;
        cluster.certificate_authority = given(&flags.certificate_authority);
        cluster.certificate_authority_data = None;
    }
    cluster.insecure_skip_tls_verify = flags
        .insecure_skip_tls_verify
        .or(cluster.insecure_skip_tls_verify);
}

fn override_user(user: &mut AuthInfo, flags: &ConnectionFlags) -> Result<(), LiveError> {
    if let Some(token) = flags
        .token
        .clone()
        .filter(|token| !token.expose_secret().is_empty())
    {
        user.token = Some(token);
        (
            user.token_file,
            user.exec,
            user.auth_provider,
            user.username,
            user.password,
        ) = Default::default();
    }
    if let Some(file) = given(&flags.client_certificate) {
        (user.client_certificate, user.client_certificate_data) = (Some(file), None);
    }
    if let Some(file) = given(&flags.client_key) {
        (user.client_key, user.client_key_data) = (Some(file), None);
    }
    user.impersonate = given(&flags.as_user).or(given(&user.impersonate));
    user.impersonate_uid = given(&flags.as_uid).or(given(&user.impersonate_uid));
    if !flags.as_group.is_empty() {
        user.impersonate_groups = Some(flags.as_group.clone());
    }
    let has_groups = user
        .impersonate_groups
        .as_ref()
        .is_some_and(|groups| !groups.is_empty());
    if user.impersonate.is_none() && (has_groups || user.impersonate_uid.is_some()) {
        return Err(LiveError::Credentials(
            "--as-group and --as-uid need --as".into(),
        ));
    }
    Ok(())
}

/// Has `kube` load the certificates, from a kubeconfig that holds only what was chosen.
fn assemble(context: Context, cluster: Cluster, user: AuthInfo) -> Result<Config, LiveError> {
    let name = || String::from("chosen");
    let has_own_proxy = given(&cluster.proxy_url).is_some();
    let context = Context {
        cluster: name(),
        user: Some(name()),
        namespace: given(&context.namespace),
        ..context
    };
    let mut config = Config::try_from(Kubeconfig {
        current_context: Some(name()),
        contexts: vec![NamedContext {
            name: name(),
            context: Some(context),
            ..NamedContext::default()
        }],
        clusters: vec![NamedCluster {
            name: name(),
            cluster: Some(cluster),
            ..NamedCluster::default()
        }],
        auth_infos: vec![NamedAuthInfo {
            name: name(),
            auth_info: Some(user),
            ..NamedAuthInfo::default()
        }],
        ..Kubeconfig::default()
    })?;
    if is_loopback(&config.cluster_url) {
        // Like kubectl, which never sends loopback traffic to $HTTPS_PROXY.
        config.proxy_url.take_if(|_| !has_own_proxy);
    } else if config.cluster_url.scheme_str() != Some("https") {
        // Like kubectl, which never sends credentials over a network in the clear.
        let user = &mut config.auth_info;
        (
            user.token,
            user.token_file,
            user.exec,
            user.auth_provider,
            user.username,
            user.password,
        ) = Default::default();
    }
    Ok(config)
}

fn is_loopback(url: &Uri) -> bool {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost"
        || host
            .parse::<IpAddr>()
            .is_ok_and(|address| address.is_loopback())
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    use miette::Diagnostic;

    use super::{ConnectionFlags, Environment, LiveError, Target, resolve};

    const TWO_CONTEXTS: &str = "
current-context: one
contexts:
- {name: one, context: {cluster: one, user: alice, namespace: shop}}
- {name: two, context: {cluster: two, user: absent}}
clusters:
- {name: one, cluster: {server: 'https://127.0.0.1:1', tls-server-name: one.test}}
- {name: two, cluster: {server: 'https://127.0.0.1:2', certificate-authority: absent.crt}}
users:
- {name: alice, user: {token: hunter2}}
";

    /// Resolves with $KUBECONFIG naming a missing file, and then one file for each of `texts`.
    fn resolved(
        texts: &[&str],
        set: impl FnOnce(&mut ConnectionFlags),
    ) -> Result<Target, LiveError> {
        let folder = tempfile::tempdir().unwrap();
        let mut paths = vec![folder.path().join("missing")];
        for (at, text) in texts.iter().enumerate() {
            paths.push(folder.path().join(at.to_string()));
            fs::write(&paths[at + 1], text).unwrap();
        }
        let mut flags = ConnectionFlags::default();
        set(&mut flags);
        resolve(
            &flags,
            &Environment {
                kubeconfig: env::join_paths(paths).ok(),
                ..Environment::default()
            },
        )
    }

    fn failure(texts: &[&str], set: impl FnOnce(&mut ConnectionFlags)) -> LiveError {
        resolved(texts, set).err().unwrap()
    }

    #[test]
    fn the_first_file_to_set_a_value_wins() {
        let target = resolved(
            &[
                "",
                "current-context: ''",
                TWO_CONTEXTS,
                "current-context: two",
            ],
            |_| (),
        )
        .unwrap();
        assert_eq!(target.context.as_deref(), Some("one"));
        assert_eq!(target.config.default_namespace, "shop");
        assert!(target.config.auth_info.token.is_some());
    }

    #[test]
    fn no_configuration_points_to_snapshots() {
        assert!(
            failure(&[], |_| ())
                .help()
                .unwrap()
                .to_string()
                .contains("--snapshot")
        );
    }

    #[test]
    fn a_server_needs_no_kubeconfig() {
        let target = resolved(&[], |flags| flags.server = Some("127.0.0.1:3".into())).unwrap();
        assert_eq!(target.config.cluster_url, "https://127.0.0.1:3/");
        assert_eq!(target.config.default_namespace, "default");
    }

    #[test]
    fn what_a_flag_names_must_exist() {
        let message = |set: fn(&mut ConnectionFlags)| failure(&[TWO_CONTEXTS], set).to_string();
        assert_eq!(
            message(|flags| flags.user = Some("bob".into())),
            "the kubeconfig has no user \"bob\""
        );
        assert_eq!(
            message(|flags| flags.context = Some("x".into())),
            "the kubeconfig has no context \"x\""
        );
        assert_eq!(
            message(|flags| flags.cluster = Some("x".into())),
            "the kubeconfig has no cluster \"x\""
        );
        assert_eq!(
            message(|flags| flags.kubeconfig = Some("absent".into())),
            "cannot read absent"
        );
    }

    #[test]
    fn skipping_verification_drops_the_authority() {
        let set = |flags: &mut ConnectionFlags| {
            (flags.context, flags.insecure_skip_tls_verify) = (Some("two".into()), Some(true));
        };
        assert!(
            resolved(&[TWO_CONTEXTS], set)
                .unwrap()
                .config
                .accept_invalid_certs
        );
    }

    #[test]
    fn another_server_in_the_clear_gets_no_credentials() {
        let target = resolved(&[TWO_CONTEXTS], |flags| {
            flags.server = Some("http://api.invalid".into())
        })
        .unwrap();
        assert!(target.config.auth_info.token.is_none());
        assert_eq!(target.config.tls_server_name, None);
    }

    #[test]
    fn a_syntax_error_does_not_quote_the_file() {
        let error = failure(
            &["users:\n- name: a\n  user: {token: hunter2, exec: hunter2}"],
            |_| (),
        );
        assert!(
            error
                .to_string()
                .ends_with("is not a valid kubeconfig (line 3)"),
            "{error}"
        );
        assert!(!format!("{error:?}").contains("hunter2"));
    }
}
