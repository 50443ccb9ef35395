//! The ordering that a program declares between the commands of one list or queue.

/// What a command is promised about the other commands of its list or queue.
///
/// The core runs each of them in order, which keeps every promise, unless a
/// [relaxed](crate::Recorder::is_relaxed) list has become a graph. Other drivers do only what was
/// declared, so that is what a checker must go by. Under every order a command starts after the
/// waits of those before it, unless they are [independent](crate::Command::independent).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    /// It may overlap earlier commands.
    Unordered,
    /// It starts after all earlier commands have ended.
    InOrder,
    /// It starts after all earlier commands have ended, and ends before any later one starts.
    Barrier,
}

impl Order {
    /// The order of every command in a list that is in order, or is not.
    pub(crate) fn of_list(in_order: bool) -> Self {
        if in_order { Self::InOrder } else { Self::Unordered }
    }
}
