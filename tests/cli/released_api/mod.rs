//! Programs written against the first release, f063261, must keep compiling and running.
//!
//! `licensed_nodes` and `pack_services` are that release's examples, byte for byte, and their own
//! tests run here. The other modules use every public name of that release with its signature.
//! A change that breaks any of these files breaks other people's programs: change the library, and
//! never these files.

/// Each path must coerce to the function type after it.
macro_rules! signatures {
    ($($path:expr => $signature:ty;)+) => {
        $(const _: $signature = $path;)+
    };
}

/// Each type in the brackets must implement all the traits after them.
macro_rules! implements {
    ($([$($type:ty),+]: $bound:path $(, $more:path)*;)+) => {
        $(const _: () = {
            const fn holds<T: $bound $(+ $more)*>() {}
            $(holds::<$type>();)+
        };)+
    };
}

#[allow(dead_code, clippy::type_complexity, reason = "it only has to compile")]
mod framework;
#[allow(dead_code, clippy::type_complexity, reason = "it only has to compile")]
mod model;

#[rustfmt::skip]
#[allow(dead_code, clippy::all, clippy::pedantic, reason = "kept as it was released")]
mod licensed_nodes;
#[rustfmt::skip]
#[allow(dead_code, clippy::all, clippy::pedantic, reason = "kept as it was released")]
mod pack_services;
