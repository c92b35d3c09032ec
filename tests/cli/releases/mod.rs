//! What Kubernetes 1.36 and 1.37 change, side by side with the release before.

mod devices;
mod gangs;
mod hints;
mod scores;
