//! The released names of the program, the plugin traits, and what plugins are given and return.

use std::{
    ffi::OsString,
    fmt::{Binary, Debug, LowerHex, Octal, UpperHex},
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign},
    process::ExitCode,
    time::Duration,
};

use kubectl_schedsim::{
    App, Error,
    plugin::{
        Actions, Args, Attempt, Bind, Cluster, Code, Content, Detail, Effects, Event, Extension,
        Filter, Findings, Hint, Interest, Invalid, Key, Kind, MAX_SCORE, Node, NodeId, NodeView,
        Object, Permission, Permit, Plugin, Pod, PodId, PostBind, PostFilter, PreBind, PreEnqueue,
        PreFilter, PreScore, Prepared, QueueSort, QueueTimes, Rank, Refusal, Remedy, Reserve,
        Score, Subject, scale_to_highest,
    },
};
use serde::de::DeserializeOwned;

signatures! {
    App::new => fn() -> App;
    App::with_plugin => fn(App, Extension) -> App;
    App::run => fn(App) -> ExitCode;
    Extension::weight => fn(Extension, i64) -> Extension;
    Extension::reads => fn(Extension, Kind) -> Extension;
    Extension::reads_annotations => fn(Extension, &'static str) -> Extension;
    Extension::only_when_configured => fn(Extension) -> Extension;

    Event::subject => fn(&Event) -> Subject;
    Event::action => fn(&Event) -> Actions;
    Event::nodes => fn(&Event) -> (Option<&Node>, Option<&Node>);
    Event::pods => fn(&Event) -> (Option<&Pod>, Option<&Pod>);
    Event::is_about => fn(&Event, &Pod) -> bool;
    Interest::new => fn(Subject, Actions, &'static str) -> Interest;
    Hint::queue_if => fn(bool, &'static str) -> Hint;
    Actions::bits => fn(&Actions) -> u16;
    Actions::contains => fn(&Actions, Actions) -> bool;

    Effects::assume => fn(&mut Effects, Object);
    Effects::write => fn(&mut Effects, Object);
    Effects::activate => fn(&mut Effects, PodId);
    Effects::waiting => fn(&Effects) -> &[PodId];
    Effects::allow => fn(&mut Effects, PodId);
    Findings::fail => fn(&mut Findings, String);
    Findings::doubt => fn(&mut Findings, String);
    Rank::new => fn(i64, i64) -> Rank;
    Rank::then_by => fn(Rank, Key) -> Rank;
    scale_to_highest => fn(&mut [i64]);

    Subject::Node => Subject;
    Subject::Pod => Subject;
    Subject::PendingPod => Subject;
    Subject::Object => fn(Kind) -> Subject;
    Hint::Queue => Hint;
    Hint::Skip => fn(&'static str) -> Hint;
    Code::Unschedulable => Code;
    Code::Unresolvable => Code;
    Remedy::Preempt => fn(NodeId, Vec<PodId>) -> Remedy;
    Remedy::None => fn(String) -> Remedy;
    Remedy::NoCandidate => fn(String) -> Remedy;
    Remedy::Stop => fn(String) -> Remedy;
    Refusal::Unschedulable => fn(String) -> Refusal;
    Refusal::Pending => fn(String) -> Refusal;
    Refusal::Error => fn(String) -> Refusal;
    Permission::Allow => Permission;
    Permission::Wait => fn(Duration) -> Permission;
    Permission::Refuse => fn(Refusal) -> Permission;
}

implements! {
    [App, Effects, Rank]: Default;
    [Error]: std::error::Error;
    [Extension, Box<dyn Plugin>]: Clone, Send;
    [Args<'static>]: Copy;
    [Effects, Findings]: Debug;
    [Event, Detail, Remedy, Refusal, Permission]: Clone, Debug;
    [Interest, QueueTimes, NodeView<'static>]: Copy, Debug;
    [Subject, Actions, Hint]: Copy, Debug, Eq;
    [Code, Rank]: Copy, Debug, Ord;
    [Detail]: From<String>;
    [Actions]: bitflags::Flags, IntoIterator<Item = Actions>, FromIterator<Actions>, Extend<Actions>;
    [Actions]: BitOr, BitOrAssign, BitAnd, BitAndAssign, BitXor, BitXorAssign, Sub, SubAssign, Not;
    [Actions]: Binary, Octal, LowerHex, UpperHex;
    [App, Error, Extension, Args<'static>, Effects, Findings, Event, Detail]: Send, Sync;
    [Remedy, Refusal, Permission, Interest, QueueTimes, NodeView<'static>]: Send, Sync;
    [Subject, Actions, Hint, Code, Rank]: Send, Sync;
}

fn app(app: App, words: impl IntoIterator<Item = impl Into<OsString>> + Copy) -> ExitCode {
    let _: Result<serde_json::Value, Error> = App::report(&app, words);
    App::run_with(app, words)
}

fn extension(
    build: impl Fn(Args<'_>) -> Result<Box<dyn Plugin>, Invalid> + Send + Sync + 'static,
) -> Extension {
    Extension::new("Name", build)
}

fn args<'a, T: DeserializeOwned + Default>(_: Args<'a>) {
    let _: fn(&Args<'a>) -> Result<T, Invalid> = Args::parse::<T>;
    let _: fn(&Args<'a>) -> u32 = Args::minor_version;
    let _: fn(&Args<'a>, &str) -> Option<bool> = Args::feature_gate;
}

fn attempt<'a>(_: Attempt<'a>) {
    let _: fn(&Attempt<'a>) -> &'a Cluster = Attempt::cluster;
    let _: fn(&Attempt<'a>) -> &'a Pod = Attempt::pod;
    let _: fn(&Attempt<'a>) -> &'a [NodeId] = Attempt::resolvable_nodes;
    let _: fn(&Attempt<'a>, &str) -> bool = Attempt::ran_pre_filter;
    let _: fn(&Attempt<'a>, NodeId, &[&Pod]) -> Result<(), Vec<&'static str>> =
        Attempt::try_without;
}

fn node_view<'a>(view: NodeView<'a>, cluster: &'a Cluster, amount_of: impl Fn(&Pod) -> i64) {
    let _: fn(&NodeView<'a>) -> NodeId = NodeView::id;
    let _: Option<&'a Pod> = NodeView::pods(&view, cluster).next();
    let _: i64 = NodeView::shift(&view, amount_of);
}

fn prepared<'a>(_: Prepared<'a>) {
    let _: Prepared<'a> = Prepared::Skip;
    let _: fn(Box<dyn Filter + 'a>) -> Prepared<'a> = Prepared::Filter;
    let _: fn(Vec<&'a str>, Box<dyn Filter + 'a>) -> Prepared<'a> = Prepared::Narrowed;
    let _: fn(Code, String) -> Prepared<'a> = Prepared::Reject;
    let _: fn(String) -> Prepared<'a> = Prepared::Error;
}

fn findings<D: Into<Detail>>(findings: &mut Findings, detail: impl FnOnce() -> D + Copy) {
    let () = findings.reject::<D>(Code::Unschedulable, "reason", detail);
    let () = findings.reject_also::<D>(Code::Unschedulable, "reason", detail);
}

fn effects(effects: &mut Effects, pod: PodId, text: impl Into<String> + Copy) {
    let () = effects.reject(pod, text);
    let () = effects.warn(text);
}

fn event_objects<T: Content>() {
    let _: fn(&Event) -> (Option<&T>, Option<&T>) = Event::objects::<T>;
}

fn queue_times(times: QueueTimes) -> [Duration; 2] {
    [times.first, times.latest]
}

/// Overrides every method of every trait.
#[derive(Clone)]
struct Everything;

#[rustfmt::skip]
mod every_method {
    use super::{Attempt, Bind, Cluster, Duration, Effects, Event, Everything, Filter, Findings};
    use super::{Hint, Interest, NodeId, NodeView, Permission, Permit, Plugin, Pod, PostBind};
    use super::{PostFilter, PreBind, PreEnqueue, PreFilter, PreScore, Prepared, QueueSort};
    use super::{QueueTimes, Rank, Refusal, Remedy, Reserve, Score};

    impl Plugin for Everything {
        fn name(&self) -> &'static str { "Everything" }
        fn interests(&self) -> Option<Vec<Interest>> { None }
        fn hint(&self, _: &Cluster, _: &Pod, _: &Event) -> Hint { Hint::Queue }
        fn treats_replicas_alike(&self, _: &Pod) -> bool { true }
        fn as_pre_enqueue(&self) -> Option<&dyn PreEnqueue> { Some(self) }
        fn as_queue_sort(&self) -> Option<&dyn QueueSort> { Some(self) }
        fn as_pre_filter(&self) -> Option<&dyn PreFilter> { Some(self) }
        fn as_post_filter(&self) -> Option<&dyn PostFilter> { Some(self) }
        fn as_pre_score(&self) -> Option<&dyn PreScore> { Some(self) }
        fn as_reserve(&self) -> Option<&dyn Reserve> { Some(self) }
        fn as_permit(&self) -> Option<&dyn Permit> { Some(self) }
        fn as_pre_bind(&self) -> Option<&dyn PreBind> { Some(self) }
        fn as_bind(&self) -> Option<&dyn Bind> { Some(self) }
        fn as_post_bind(&self) -> Option<&dyn PostBind> { Some(self) }
    }
    impl PreEnqueue for Everything {
        fn gate(&self, _: &Cluster, _: &Pod) -> Option<String> { None }
    }
    impl QueueSort for Everything {
        fn rank(&self, _: &Cluster, _: &Pod, _: QueueTimes) -> Rank { Rank::default() }
    }
    impl PreFilter for Everything {
        fn pre_filter<'a>(&'a self, _: &'a Cluster, _: &'a Pod) -> Prepared<'a> { Prepared::Skip }
        fn rejection_detail(&self, _: &Cluster, _: &Pod) -> Option<String> { None }
    }
    impl Filter for Everything {
        fn check(&self, _: NodeView<'_>, _: &mut Findings) {}
        fn narrow(&self, _: &mut Vec<NodeId>, _: &mut Findings) {}
    }
    impl PostFilter for Everything {
        fn post_filter(&self, _: &Attempt<'_>, _: &mut Effects) -> Remedy {
            Remedy::None(String::new())
        }
    }
    impl PreScore for Everything {
        fn pre_score<'a>(&'a self, _: &'a Cluster, _: &'a Pod, _: &[NodeId])
            -> Option<Box<dyn Score + 'a>> { None }
    }
    impl Score for Everything {
        fn score(&self, _: &[NodeId], _: &mut [i64]) {}
        fn is_uniform(&self) -> bool { true }
        fn normalize(&self, _: &mut [i64]) {}
        fn add_to(&self, _: &[NodeId], _: i64, _: &mut [i64]) -> bool { false }
    }
    impl Reserve for Everything {
        fn reserve(&self, _: &Cluster, _: &Pod, _: NodeId, _: &mut Effects)
            -> Result<(), Refusal> { Ok(()) }
        fn unreserve(&self, _: &Cluster, _: &Pod, _: NodeId, _: &mut Effects) {}
    }
    impl Permit for Everything {
        fn permit(&self, _: &Cluster, _: &Pod, _: NodeId, _: &mut Effects) -> Permission {
            Permission::Wait(Duration::ZERO)
        }
    }
    impl PreBind for Everything {
        fn pre_bind(&self, _: &Cluster, _: &Pod, _: NodeId, _: &mut Effects)
            -> Result<(), Refusal> { Ok(()) }
    }
    impl Bind for Everything {
        fn bind(&self, _: &Cluster, _: &Pod, _: NodeId, _: &mut Effects)
            -> Result<bool, Refusal> { Ok(false) }
    }
    impl PostBind for Everything {
        fn post_bind(&self, _: &Cluster, _: &Pod, _: NodeId, _: &mut Effects) {}
    }
}

/// Leaves out every method that had a default. Like a plugin that keeps state, it is not `Sync`.
#[derive(Clone)]
struct Minimal(std::cell::Cell<u8>);

impl Plugin for Minimal {
    fn name(&self) -> &'static str {
        "Minimal"
    }
}

impl PreFilter for Minimal {
    fn pre_filter<'a>(&'a self, _: &'a Cluster, _: &'a Pod) -> Prepared<'a> {
        Prepared::Skip
    }
}

impl Filter for Minimal {
    fn check(&self, _: NodeView<'_>, _: &mut Findings) {}
}

impl Score for Minimal {
    fn score(&self, _: &[NodeId], _: &mut [i64]) {}
}

impl Reserve for Minimal {
    fn reserve(&self, _: &Cluster, _: &Pod, _: NodeId, _: &mut Effects) -> Result<(), Refusal> {
        Ok(())
    }
}

#[test]
fn constants_keep_their_values() {
    assert_eq!(MAX_SCORE, 100_i64);
    let updates = [
        Actions::LABEL,
        Actions::TAINT,
        Actions::ALLOCATABLE,
        Actions::CONDITION,
        Actions::ANNOTATION,
        Actions::SCALE_DOWN,
        Actions::TOLERATION,
        Actions::GATES_REMOVED,
        Actions::GENERATED_CLAIM,
        Actions::OTHER_UPDATE,
    ];
    let actions = [Actions::ADD, Actions::DELETE].into_iter().chain(updates);
    for (position, action) in actions.enumerate() {
        assert_eq!(action.bits(), 1 << position);
    }
    assert!(Actions::UPDATE.contains(Actions::from_iter(updates)));
    assert!(!Actions::UPDATE.intersects(Actions::ADD | Actions::DELETE));
}

/// A `pub type` alias would not allow these imports, where a re-export does.
#[test]
fn variants_can_be_imported_and_matched_through_old_names() {
    use kubectl_schedsim::plugin::{Remedy::Stop, Subject::Object};

    assert!(matches!(Object(Kind::POD), Subject::Object(kind) if kind == Kind::POD));
    assert!(matches!(Stop("full".into()), Remedy::Stop(text) if text == "full"));
}
