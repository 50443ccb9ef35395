//! Gives a run's operations to a device's graph builder.

use std::sync::Arc;

use crate::action::Action;
use crate::command::Command;
use crate::device::{Engine, Graph, Graphs, Operation};
use crate::stream::start_on;
use crate::{Result, ensure};

/// Stands in for an engine, to see the operations that an action is made of.
struct Visitor<F>(F);

// SAFETY: it never leaves `for_each_operation`, or that function's thread.
unsafe impl<F> Send for Visitor<F> {}

impl<F: FnMut(Operation<'_>) -> Result<()>> Engine for Visitor<F> {
    unsafe fn start(&mut self, operation: Operation<'_>) -> Result<()> {
        (self.0)(operation)
    }
}

fn for_each_operation(
    action: &Action,
    visit: impl FnMut(Operation<'_>) -> Result<()>,
) -> Result<()> {
    start_on(&mut Visitor(visit), action)
}

#[derive(Default)]
pub(super) struct Survey {
    pub operations: usize,
    pub may_wait: bool,
}

/// What an action would add to a graph, if a graph can hold it.
pub(super) fn survey(graphs: &dyn Graphs, action: &Action) -> Option<Survey> {
    let mut survey = Survey::default();
    let surveyed = for_each_operation(action, |operation| {
        ensure!(graphs.accepts(operation), Unsupported, "a graph cannot hold the operation");
        survey.operations += 1;
        survey.may_wait |= matches!(operation, Operation::Launch(it) if it.code.may_wait());
        Ok(())
    });
    surveyed.ok().map(|()| survey)
}

/// The graph of surveyed `commands`, each after those that `after` lists for it.
pub(super) fn graph(
    graphs: &dyn Graphs,
    commands: &[Arc<Command>],
    after: &[Vec<usize>],
) -> Result<Arc<dyn Graph>> {
    let (mut builder, mut nodes) = (graphs.begin()?, 0);
    // The graph's own end joins its branches.
    let has_work = |it: &Arc<Command>| !matches!(it.action, Action::Nothing | Action::Host(_));
    let count = commands.iter().rposition(has_work).map_or(0, |last| last + 1);
    // The node whose end is each command's, unless no node comes before that.
    let mut ends: Vec<Option<usize>> = Vec::with_capacity(count);
    for (command, after) in commands[..count].iter().zip(after) {
        let mut last = Vec::from_iter(after.iter().filter_map(|&it| ends[it]));
        last.sort_unstable();
        last.dedup();
        let mut add = |operation: Option<Operation<'_>>, last: &mut Vec<usize>| {
            // SAFETY: the survey passed, and the graph is kept with its commands.
            unsafe { builder.add(operation, last) }?;
            (*last, nodes) = (vec![nodes], nodes + 1);
            Ok(())
        };
        for_each_operation(&command.action, |operation| add(Some(operation), &mut last))?;
        if last.len() > 1 {
            add(None, &mut last)?;
        }
        ends.push(last.pop());
    }
    builder.finish()
}
