//! The boilerplate of a built-in kind.

/// Implements `Content` for a type with a `metadata` field, and `Resource` if a kind is given.
macro_rules! content {
    ($type:ty, $prepare:expr) => {
        impl Content for $type {
            fn metadata(&self) -> &ObjectMeta {
                &self.metadata
            }

            fn metadata_mut(&mut self) -> &mut ObjectMeta {
                &mut self.metadata
            }

            fn prepare(&mut self) -> Result<(), Invalid> {
                let prepare: fn(&mut Self) -> Result<(), Invalid> = $prepare;
                prepare(self)
            }
        }
    };
    ($type:ty, $kind:expr, $prepare:expr) => {
        content!($type, $prepare);

        impl Resource for $type {
            const KIND: Kind = $kind;
        }
    };
}

pub(super) use content;
