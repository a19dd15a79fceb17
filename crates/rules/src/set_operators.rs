//! The operators of a set that is a bit for each member.

/// Gives a wrapper of `u64` the operator `!`, the binary operators of the first list, and the
/// assigning ones of the second.
macro_rules! set_operators {
    ($set:ident, [$($op:ident::$method:ident),*], [$($assign:ident::$assign_method:ident),*]) => {
        impl std::ops::Not for $set {
            type Output = $set;

            #[inline(always)]
            fn not(self) -> $set {
                $set(!self.0)
            }
        }

        $(impl std::ops::$op for $set {
            type Output = $set;

            #[inline(always)]
            fn $method(self, other: $set) -> $set {
                $set(self.0.$method(other.0))
            }
        })*

        $(impl std::ops::$assign for $set {
            #[inline(always)]
            fn $assign_method(&mut self, other: $set) {
                self.0.$assign_method(other.0);
            }
        })*
    };
}

pub(crate) use set_operators;
