//! The released names of the cluster and its objects.

use std::{
    any::Any,
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    ops::{Add, Sub},
    str::FromStr,
    sync::Arc,
    time::Duration,
};

use kubectl_schedsim::plugin::{
    Cluster, Content, Invalid, Key, Kind, Labels, Node, NodeId, Object, Pod, PodId, Quantity,
    Resource, Selector,
    k8s_openapi::{
        api::{core::v1, node, policy, resource, scheduling, storage},
        apimachinery::pkg::apis::meta::v1::{LabelSelector, ObjectMeta},
        jiff::Timestamp,
    },
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

signatures! {
    Cluster::elapsed => fn(&Cluster) -> Duration;
    Cluster::now => fn(&Cluster) -> Timestamp;
    Cluster::nodes => fn(&Cluster) -> &[NodeId];
    Cluster::node => fn(&Cluster, NodeId) -> &Node;
    Cluster::node_named => fn(&Cluster, &str) -> Option<NodeId>;
    Cluster::allocatable => fn(&Cluster, NodeId, &str) -> i64;
    Cluster::requested => fn(&Cluster, NodeId, &str) -> i64;
    Cluster::pod => fn(&Cluster, PodId) -> &Pod;
    Cluster::pod_named => fn(&Cluster, Key) -> Option<PodId>;
    Cluster::pods_on => fn(&Cluster, NodeId) -> &[PodId];
    Cluster::pods_matching => fn(&Cluster, &str, &Selector) -> Vec<PodId>;
    Cluster::node_of => fn(&Cluster, PodId) -> Option<NodeId>;
    Cluster::pods_owned_by => for<'a> fn(&'a Cluster, &str, Key) -> &'a [PodId];
    Cluster::pods_claiming => fn(&Cluster, Key) -> &[PodId];

    Node::name => fn(&Node) -> &'static str;
    Node::labels => fn(&Node) -> &Labels;
    Node::annotations => fn(&Node) -> &Labels;
    Node::to_json => fn(&Node) -> Value;

    Pod::key => fn(&Pod) -> Key;
    Pod::name => fn(&Pod) -> &'static str;
    Pod::namespace => fn(&Pod) -> &'static str;
    Pod::labels => fn(&Pod) -> &Labels;
    Pod::annotations => fn(&Pod) -> &Labels;
    Pod::node_name => fn(&Pod) -> Option<&'static str>;
    Pod::priority => fn(&Pod) -> i32;
    Pod::is_terminating => fn(&Pod) -> bool;
    Pod::request => fn(&Pod, &str) -> i64;
    Pod::owner => fn(&Pod) -> Option<(&'static str, Key)>;
    Pod::nominated_node_name => fn(&Pod) -> Option<&'static str>;
    Pod::selects => fn(&Pod, &Node) -> bool;
    Pod::tolerates => fn(&Pod, &Node) -> bool;
    Pod::is_gated => fn(&Pod) -> bool;
    Pod::to_json => fn(&Pod) -> Value;

    Object::kind => fn(&Object) -> Kind;
    Object::key => fn(&Object) -> Key;
    Kind::POD => Kind;
    Kind::NODE => Kind;
    Kind::cluster_wide::<Minimal>("example.com", "v1", "Minimal", "minimals") => Kind;
    Key::new => fn(&str, &str) -> Key;
    Key::namespace => fn(&Key) -> &str;
    Key::name => fn(&Key) -> &str;
    Labels::get => fn(&Labels, &str) -> Option<&'static str>;
    Labels::is_empty => fn(&Labels) -> bool;

    Quantity::from_units(1_i64) => Quantity;
    Quantity::from_millis(1_i64) => Quantity;
    Quantity::units => fn(Quantity) -> i64;
    Quantity::millis => fn(Quantity) -> i64;

    Selector::from_labels => fn(&Labels) -> Selector;
    Selector::equals => fn(&str, &str) -> Selector;
    Selector::matches => fn(&Selector, &Labels) -> bool;
    Selector::is_empty => fn(&Selector) -> bool;
    Selector::compile => fn(Option<&LabelSelector>) -> Result<Selector, String>;
}

implements! {
    [Cluster]: Clone, Debug, Default, Send;
    [Pod, Object]: Clone, Debug;
    [Node]: Clone, Debug, Default, PartialEq, Serialize, DeserializeOwned;
    [NodeId, PodId, Kind]: Copy, Debug, Ord, Hash;
    [Key, Quantity]: Copy, Debug, Default, Ord, Hash, Display, Serialize;
    [Quantity]: Add<Output = Quantity>, Sub<Output = Quantity>, FromStr, DeserializeOwned;
    [<Quantity as FromStr>::Err]: Error, Send, Sync;
    [Labels, Selector]: Clone, Debug, Default, Eq, Hash;
    [Labels]: Serialize, DeserializeOwned;
    [Selector]: Display, FromStr<Err = String>;
    [Invalid]: Clone, PartialEq, Error;
    [Pod, Node, Object, NodeId, PodId, Kind, Key, Quantity, Labels, Selector, Invalid]: Send, Sync;
}

// The API types that `Cluster::get` and `Cluster::list` can return.
implements! {
    [v1::Namespace, v1::Service, v1::LimitRange, v1::ResourceQuota]: Resource;
    [v1::PersistentVolumeClaim, node::v1::RuntimeClass]: Resource;
    [policy::v1::PodDisruptionBudget, scheduling::v1::PriorityClass]: Resource;
    [storage::v1::StorageClass, storage::v1::VolumeAttachment]: Resource;
    [storage::v1::CSINode, storage::v1::CSIDriver, storage::v1::CSIStorageCapacity]: Resource;
    [resource::v1::DeviceClass, resource::v1::ResourceSlice]: Resource;
    [resource::v1::ResourceClaim, resource::v1::ResourceClaimTemplate]: Resource;
}

fn objects<T: Resource>(cluster: &Cluster) {
    let _: for<'a> fn(&'a Cluster, &str, &str) -> Option<&'a T> = Cluster::get::<T>;
    let _: Option<&T> = cluster.list::<T>().next();
    let _: fn(T) -> Object = Object::new::<T>;
    let _: Kind = T::KIND;
    content::<T>();
}

fn content<T: Content>() {
    fn supertraits<T: Serialize + DeserializeOwned + Clone + Debug + Send + Sync + 'static>() {}
    type Text = &'static str;

    supertraits::<T>();
    let _: fn(&Object) -> Option<&T> = Object::get::<T>;
    let _: fn(Text, Text, Text, Text) -> Kind = Kind::namespaced::<T>;
    let _: fn(Text, Text, Text, Text) -> Kind = Kind::cluster_wide::<T>;
    let _: fn(&mut T) -> Result<(), Invalid> = <T as Content>::prepare;
}

fn derived<T: Any + Send + Sync>(cluster: &Cluster, from: &[Kind], build: impl FnOnce() -> T) {
    let _: Arc<T> = cluster.derived::<T>(from, build);
}

fn iterators(cluster: &Cluster, labels: &Labels) {
    let _: Option<PodId> = cluster.pods().next();
    let _: Option<(&'static str, &'static str)> = labels.iter().next();
}

/// The item type has no public name, but inference reaches it.
fn collected_labels() -> Labels {
    [("app".into(), "web".into())].into_iter().collect()
}

fn invalid(path: impl Into<String>, cause: impl ToString) -> Invalid {
    Invalid::at(path, cause)
}

/// A kind of a plugin's own, with only the methods that had no default.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Minimal {
    metadata: ObjectMeta,
}

impl Content for Minimal {
    fn metadata(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn metadata_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }
}

impl Resource for Minimal {
    const KIND: Kind = Kind::namespaced::<Self>("example.com", "v1", "Minimal", "minimals");
}
