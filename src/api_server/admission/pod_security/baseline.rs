//! The checks of the `baseline` level, which forbid what a pod states.

use itertools::Itertools;

use super::subject::{Subject, Violation, listed, plural, quoted, uses};
use crate::model::{Container, Symbol, security::Profile};

pub const APP_ARMOR_PREFIX: &str = "container.apparmor.security.beta.kubernetes.io/";

const DEFAULT_CAPABILITIES: [&str; 13] = [
    "AUDIT_WRITE",
    "CHOWN",
    "DAC_OVERRIDE",
    "FOWNER",
    "FSETID",
    "KILL",
    "MKNOD",
    "NET_BIND_SERVICE",
    "SETFCAP",
    "SETGID",
    "SETPCAP",
    "SETUID",
    "SYS_CHROOT",
];

/// Each with the first policy version that allows it.
const SAFE_SYSCTLS: [(&str, u32); 12] = [
    ("kernel.shm_rmid_forced", 0),
    ("net.ipv4.ip_local_port_range", 0),
    ("net.ipv4.ip_unprivileged_port_start", 0),
    ("net.ipv4.ping_group_range", 0),
    ("net.ipv4.tcp_syncookies", 0),
    ("net.ipv4.ip_local_reserved_ports", 27),
    ("net.ipv4.tcp_fin_timeout", 29),
    ("net.ipv4.tcp_keepalive_intvl", 29),
    ("net.ipv4.tcp_keepalive_probes", 29),
    ("net.ipv4.tcp_keepalive_time", 29),
    ("net.ipv4.tcp_rmem", 32),
    ("net.ipv4.tcp_wmem", 32),
];
const SELINUX_TYPES: [(&str, u32); 5] = [
    ("", 0),
    ("container_t", 0),
    ("container_init_t", 0),
    ("container_kvm_t", 0),
    ("container_engine_t", 31),
];

type Check = fn(&Subject<'_>) -> Option<Violation>;

/// By upstream's ids, in the order of its message.
const CHECKS: [(&str, Check); 12] = [
    ("appArmorProfile", app_armor),
    ("capabilities", capabilities),
    ("hostNamespaces", host_namespaces),
    ("hostPathVolumes", host_path_volumes),
    ("hostPorts", host_ports),
    ("hostProbesAndHostLifecycle", probe_hosts),
    ("privileged", privileged),
    ("procMount", proc_mount_outside_user_namespace),
    ("seLinuxOptions", se_linux),
    ("seccompProfile", seccomp),
    ("sysctls", sysctls),
    ("windowsHostProcess", host_process),
];

pub fn check(pod: &Subject<'_>) -> Vec<Violation> {
    check_except(pod, &[])
}

pub fn check_except(pod: &Subject<'_>, overridden: &[&str]) -> Vec<Violation> {
    let checks = CHECKS.iter().filter(|(id, _)| !overridden.contains(id));
    checks.filter_map(|(_, check)| check(pod)).collect()
}

fn allows(table: &[(&str, u32)], value: Symbol, minor: u32) -> bool {
    table
        .iter()
        .any(|&(name, since)| value == name && minor >= since)
}

fn unconfined(profile: Option<Profile>) -> Option<Symbol> {
    let kind = profile?.kind;
    (kind != "RuntimeDefault" && kind != "Localhost").then_some(kind)
}

fn app_armor(pod: &Subject<'_>) -> Option<Violation> {
    let offenders = pod.setting(|it| unconfined(it.app_armor_profile));
    let mut names = offenders.names();
    let mut values = offenders.values;
    let of_fields = values.len();
    for (key, value) in pod.annotations.iter() {
        let is_allowed =
            value.is_empty() || value == "runtime/default" || value.starts_with("localhost/");
        if key.starts_with(APP_ARMOR_PREFIX) && !is_allowed {
            values.push(Symbol::from(&format!("{key}={value:?}")));
        }
    }
    if values.len() > of_fields {
        names.push(plural("annotation", values.len() - of_fields));
    }
    let reason = match values.len() {
        0 => return None,
        1 => "forbidden AppArmor profile",
        _ => "forbidden AppArmor profiles",
    };
    let names = names.join(" and ");
    let detail = format!(
        "{names} must not set AppArmor profile type to {}",
        quoted(&values)
    );
    Some(Violation { reason, detail })
}

/// The capabilities that the container adds beyond the allowed ones.
pub fn added_capabilities(container: &Container, allowed: &[&str]) -> Vec<Symbol> {
    let context = container.security_context.as_ref();
    let capabilities = context.and_then(|it| it.capabilities.as_ref());
    let added = capabilities.into_iter().flat_map(|it| &it.add).copied();
    added
        .filter(|name| !allowed.contains(&name.as_str()))
        .collect()
}

fn capabilities(pod: &Subject<'_>) -> Option<Violation> {
    let offenders = pod.containers_using(|it| added_capabilities(it, &DEFAULT_CAPABILITIES));
    let added = offenders.quoted_values();
    let complaint = format!("must not include {added} in securityContext.capabilities.add");
    offenders.violation("non-default capabilities", &complaint)
}

fn host_namespaces(pod: &Subject<'_>) -> Option<Violation> {
    let fields = [
        ("hostNetwork=true", pod.spec.host_network),
        ("hostPID=true", pod.spec.host_pid),
        ("hostIPC=true", pod.spec.host_ipc),
    ];
    let shared = fields.iter().filter(|(_, is_set)| *is_set);
    let detail = shared.map(|(field, _)| field).join(", ");
    (!detail.is_empty()).then_some(Violation {
        reason: "host namespaces",
        detail,
    })
}

fn host_path_volumes(pod: &Subject<'_>) -> Option<Violation> {
    let volumes = pod.spec.volumes.iter().filter(|it| it.host_path.is_some());
    let names = volumes.map(|it| Symbol::from(&it.name)).collect_vec();
    (!names.is_empty()).then(|| Violation {
        reason: "hostPath volumes",
        detail: listed("volume", &names),
    })
}

fn host_ports(pod: &Subject<'_>) -> Option<Violation> {
    let offenders = pod.containers_using(|container| {
        let ports = container.ports.iter().filter(|port| port.host_port != 0);
        ports
            .map(|port| Symbol::from(&port.host_port.to_string()))
            .collect_vec()
    });
    let complaint = format!(
        "{} {} {}",
        uses(offenders.containers.len()),
        plural("hostPort", offenders.values.len()),
        offenders.values.iter().format(", ")
    );
    offenders.violation("hostPort", &complaint)
}

fn probe_hosts(pod: &Subject<'_>) -> Option<Violation> {
    const REASON: &str = "probe or lifecycle host";
    if pod.minor < 34 {
        return None;
    }
    let mut offenders = pod.containers_using(|it| {
        let handlers = [
            &it.liveness_probe,
            &it.readiness_probe,
            &it.startup_probe,
            &it.lifecycle.post_start,
            &it.lifecycle.pre_stop,
        ];
        handlers
            .map(|handler| handler.hosts())
            .into_iter()
            .flatten()
    });
    offenders.containers.sort();
    let verb = uses(offenders.containers.len());
    offenders.violation(
        REASON,
        &format!("{verb} {}", listed(REASON, &offenders.values)),
    )
}

fn privileged(pod: &Subject<'_>) -> Option<Violation> {
    pod.containers_where(|it| it.privileged == Some(true))
        .violation("privileged", "must not set securityContext.privileged=true")
}

fn proc_mount_outside_user_namespace(pod: &Subject<'_>) -> Option<Violation> {
    if pod.is_in_user_namespace() {
        return None;
    }
    proc_mount(pod)
}

pub fn proc_mount(pod: &Subject<'_>) -> Option<Violation> {
    let offenders = pod.setting(|it| it.proc_mount.filter(|mount| *mount != "Default"));
    let mounts = offenders.quoted_values();
    let complaint = format!("must not set securityContext.procMount to {mounts}");
    offenders.violation("procMount", &complaint)
}

fn se_linux(pod: &Subject<'_>) -> Option<Violation> {
    let is_allowed = |kind| allows(&SELINUX_TYPES, kind, pod.minor);
    let options = || pod.contexts().map(|it| &it.se_linux_options);
    let kinds = options()
        .map(|it| it.kind)
        .filter(|&kind| !is_allowed(kind));
    let kinds = kinds.sorted().dedup().collect_vec();
    let mut faults = Vec::new();
    if !kinds.is_empty() {
        faults.push(listed("type", &kinds));
    }
    if options().any(|it| !it.user.is_empty()) {
        faults.push("user may not be set".into());
    }
    if options().any(|it| !it.role.is_empty()) {
        faults.push("role may not be set".into());
    }
    let offenders = pod.pod_or_containers_where(|context| {
        let options = &context.se_linux_options;
        !is_allowed(options.kind) || !options.user.is_empty() || !options.role.is_empty()
    });
    let faults = faults.join("; ");
    let complaint = format!("set forbidden securityContext.seLinuxOptions: {faults}");
    offenders.violation("seLinuxOptions", &complaint)
}

/// Before 1.19 the check reads annotations that no kubelet honours any more.
pub fn seccomp(pod: &Subject<'_>) -> Option<Violation> {
    if pod.minor < 19 {
        return None;
    }
    let offenders = pod.setting(|it| unconfined(it.seccomp_profile));
    let kinds = offenders.quoted_values();
    let complaint = format!("must not set securityContext.seccompProfile.type to {kinds}");
    offenders.violation("seccompProfile", &complaint)
}

fn sysctls(pod: &Subject<'_>) -> Option<Violation> {
    let names = pod
        .spec
        .security_context
        .as_ref()?
        .sysctls
        .iter()
        .map(|it| it.name);
    let detail = names
        .filter(|&name| !allows(&SAFE_SYSCTLS, name, pod.minor))
        .join(", ");
    (!detail.is_empty()).then_some(Violation {
        reason: "forbidden sysctls",
        detail,
    })
}

fn host_process(pod: &Subject<'_>) -> Option<Violation> {
    let complaint = "must not set securityContext.windowsOptions.hostProcess=true";
    pod.pod_or_containers_where(|it| it.windows_options.host_process)
        .violation("hostProcess", complaint)
}
