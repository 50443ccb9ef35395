//! Runs of commands that can be one graph, and the edges between them.
//!
//! Only a run's first command may wait for an event from outside, and its events are signalled when
//! all of it has ended. So it must not go on to a kernel that might be waiting for whoever sees one.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Bundle, Maker, build};
use crate::action::{Action, HostAction};
use crate::command::{Command, Dependencies};
use crate::event::Event;
use crate::observer::Call;
use crate::order::Order;

pub(super) struct Run<'a> {
    maker: Maker<'a>,
    commands: Vec<Arc<Command>>,
    /// For each command, those that it must follow.
    after: Vec<Vec<usize>>,
    /// The commands that nothing follows yet, among others that something does.
    ends: Vec<usize>,
    is_followed: Vec<bool>,
    /// The latest command that all later ones follow.
    barrier: Option<usize>,
    /// By an event's address, the command that signalled it last, unless one has reset it since.
    signalled: FxHashMap<*const Event, usize>,
    resets: Vec<Arc<Event>>,
    operations: usize,
}

impl<'a> Run<'a> {
    pub fn new(maker: Maker<'a>) -> Self {
        let (commands, after, ends, is_followed, signalled, resets) = Default::default();
        let (barrier, operations) = (None, 0);
        Self { maker, commands, after, ends, is_followed, barrier, signalled, resets, operations }
    }

    /// Adds the command, or says that it cannot.
    pub fn add(&mut self, command: &Arc<Command>) -> bool {
        let Dependencies { waits, signal } = &command.dependencies;
        let signaller = |event| self.signalled.get(&Arc::as_ptr(event)).copied();
        let is_first = self.commands.is_empty();
        let edges = waits.iter().filter(|_| !is_first).map(signaller).collect::<Option<Vec<_>>>();
        let is_timed = signal.as_ref().is_some_and(|event| event.kind().timed);
        let Some(mut after) = edges.filter(|_| !is_timed && command.observed.is_none()) else {
            return false;
        };
        let mut may_wait = false;
        match &command.action {
            Action::Host(HostAction::Reset(event)) if signaller(event).is_some() => {
                self.signalled.remove(&Arc::as_ptr(event));
                self.resets.push(event.clone());
            }
            Action::Host(_) => return false,
            action => {
                let Some(survey) = build::survey(self.maker.graphs, action) else { return false };
                may_wait = survey.may_wait;
                if may_wait && !(self.signalled.is_empty() && self.resets.is_empty()) {
                    return false;
                }
                self.operations += survey.operations;
            }
        }

        // A command that only waits holds up those after it, and a kernel that waits must not start
        // ahead of an earlier one that it may be waiting for.
        let only_waits = matches!(command.action, Action::Nothing);
        let is_barrier =
            !self.maker.is_relaxed || command.order == Order::Barrier || only_waits || may_wait;
        if is_barrier || command.order == Order::InOrder {
            after = std::mem::take(&mut self.ends);
            after.retain(|&it| !self.is_followed[it]);
        } else {
            // An edge from the barrier or from a later command implies those from earlier ones.
            after.retain(|&it| Some(it) > self.barrier);
            after.sort_unstable();
            after.dedup();
            if after.is_empty() {
                after.extend(self.barrier);
            }
        }
        let index = self.commands.len();
        for &earlier in &after {
            self.is_followed[earlier] = true;
        }
        if is_barrier {
            self.barrier = Some(index);
        }
        self.signalled.extend(signal.as_ref().map(|event| (Arc::as_ptr(event), index)));
        self.commands.push(command.clone());
        self.after.push(after);
        self.ends.push(index);
        self.is_followed.push(false);
        true
    }

    /// Adds what stands for it to `made`: its own commands, unless a graph can be made and is worth it.
    pub fn finish(self, made: &mut Vec<Arc<Command>>) {
        let Self { maker, commands, after, signalled, resets, operations, .. } = self;
        let graph = (operations > 1).then(|| build::graph(maker.graphs, &commands, &after));
        let graph = match graph {
            Some(Ok(graph)) => graph,
            Some(Err(error)) => {
                tracing::warn!("a list is run without a graph: {error}");
                return made.extend(commands);
            }
            None => return made.extend(commands),
        };
        let mut add = |action, events| {
            made.push(Command::new(action).with(events).declare(Call::UNOBSERVED, Order::Barrier));
        };
        let mut signallers = Vec::from_iter(signalled.into_values());
        signallers.sort_unstable();
        let signals = signallers.into_iter().map(|it| commands[it].dependencies.signal.clone());
        let (signals, waits) = (Vec::from_iter(signals), commands[0].dependencies.waits.clone());
        let (context, conditions) = (maker.context.clone(), maker.conditions);
        let bundle = Box::new(Bundle { graph, commands, context, conditions });
        add(Action::Graph(bundle), Dependencies { waits, signal: None });
        if !resets.is_empty() {
            add(Action::Host(HostAction::ResetEdges(resets)), Dependencies::default());
        }
        for signal in signals {
            add(Action::Nothing, Dependencies { signal, ..Dependencies::default() });
        }
    }
}
