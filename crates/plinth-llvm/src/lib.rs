//! Untyped, borrow-checked handles over LLVM's C interface. Internal to Plinth.
