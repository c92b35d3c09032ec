//! The scheduling queue, after `pkg/scheduler/backend/queue/scheduling_queue.go`. It knows no
//! plugin by name.
//!
//! Each pending pod is in one `Place`. A new pod passes PreEnqueue and joins the active queue
//! (activeQ), from which `pop` takes the best ranked. The pod is then in flight until it is bound
//! or fails. A pod that plugins rejected is parked in the `pool` (unschedulablePods), beside the
//! pods that PreEnqueue gated. When a cluster event comes, `hints` asks the plugins that rejected
//! it whether the event may help. If one says so, the pod sits out what is left of its backoff
//! (backoffQ) and is active again. The events that a pod misses while in flight are kept, and are
//! put to its rejectors when it fails. `timers` ends backoffs, and flushes the pods that have been
//! parked for five minutes, whatever their hints said.
//!
//! Three things are ours, and keep a long simulation short. Pods that get the same answers form a
//! class, so a hint is asked once for all of them. A class that keeps failing retries only one
//! pod: see `representatives`. And the queue counts epochs, starting a new one whenever a pod is
//! bound or the cluster is changed from outside. Retries within one epoch repeat themselves, so a
//! pod is flushed only once in it, and rests as `Place::Circling` once it has failed often enough.

mod context;
mod entry;
mod hints;
mod moves;
mod pod_groups;
mod pool;
mod representatives;
mod scheduling_queue;
mod timers;

pub use context::QueueContext;
pub use entry::{Place, QueuedPod, Rejectors};
pub use hints::HintAnswer;
pub use moves::MoveReason;
pub use scheduling_queue::Queue;
