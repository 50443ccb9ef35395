//! Closed lists that become graphs.

use super::card::ALONE;
use super::card::Request::{Fill, Graph};
use super::*;

const RELAXED: Recorder = Recorder { in_order: false, is_relaxed: true, is_reused: true };
const REUSED: Recorder = Recorder { is_relaxed: false, ..RELAXED };

impl Machine {
    fn record(&self, recorder: Recorder, fill: impl FnOnce(&List)) -> List {
        let list = List::new(CALL, &self.context, self.ids[0], recorder).unwrap();
        fill(&list);
        list.close();
        list
    }

    fn submit(&self, list: &List) -> Queue {
        let queue = Queue::new(CALL, &self.context, self.ids[0], false).unwrap();
        queue.execute(CALL, &[list.recording().unwrap()], None).unwrap();
        queue
    }

    fn run(&self, list: &List) {
        assert_eq!(self.submit(list).synchronize(CALL, Timeout::Never).unwrap(), Status::Done);
    }
}

fn is_set(event: &Event) -> bool {
    event.wait(CALL, NOW).unwrap() == Status::Done
}

#[test]
fn a_list_becomes_a_graph_when_it_runs_again_and_until_it_changes() {
    let machine = Machine::new();
    let list = machine.record(Recorder::default(), |list| {
        (1..3).for_each(|it| machine.fill(list, it, None, None))
    });
    (0..3).for_each(|_| machine.run(&list));
    list.replace(CALL, 1, list.fill(CALL, machine.memory, 1, &[3]).unwrap()).unwrap();
    (0..2).for_each(|_| machine.run(&list));
    assert_eq!(machine.work(), [Fill(1), Fill(2), Graph(0), Graph(0), Fill(1), Fill(3), Graph(1)]);
    let chain = |last| vec![(Some(1), vec![]), (Some(last), vec![0])];
    assert_eq!(machine.card.graphs_made(), [chain(2), chain(3)]);
}

/// Two branches, a barrier, and two more.
fn forks(machine: &Machine, list: &List) {
    let [a, b] = [(); 2].map(|()| event(machine));
    machine.fill(list, 1, None, Some(&a));
    machine.fill(list, 2, None, Some(&b));
    machine.fill(list, 3, Some(&a), None);
    list.append(CALL, Command::barrier()).unwrap();
    machine.fill(list, 4, Some(&b), None);
    machine.fill(list, 5, None, None);
}

#[test]
fn only_a_relaxed_list_has_branches() {
    let machine = Machine::new();
    for recorder in [RELAXED, REUSED] {
        machine.record(recorder, |list| forks(&machine, list));
    }
    let branches = vec![
        (Some(1), vec![]),
        (Some(2), vec![]),
        (Some(3), vec![0]),
        (None, vec![1, 2]),
        (Some(4), vec![3]),
        (Some(5), vec![3]),
    ];
    let chain = (0..5).map(|it: usize| (Some(it as u8 + 1), Vec::from_iter(it.checked_sub(1))));
    assert_eq!(machine.card.graphs_made(), [branches, chain.collect()]);
}

#[test]
fn what_needs_the_host_comes_between_graphs() {
    let machine = Machine::new();
    let [early, answer] = [(); 2].map(|()| event(&machine));
    let list = machine.record(REUSED, |list| {
        machine.fill(list, 1, None, Some(&early));
        machine.fill(list, 2, None, None);
        machine.fill(list, 3, Some(&answer), None);
        for byte in [4, ALONE, 5] {
            machine.fill(list, byte, None, None);
        }
    });
    let queue = machine.submit(&list);
    assert_eq!(early.wait(CALL, Timeout::Never).unwrap(), Status::Done);
    assert_eq!(machine.work(), [Graph(0)]);
    answer.signal(CALL).unwrap();
    assert_eq!(queue.synchronize(CALL, Timeout::Never).unwrap(), Status::Done);
    assert_eq!(machine.work(), [Graph(0), Graph(1), Fill(ALONE), Fill(5)]);
}

#[test]
fn events_end_as_the_commands_would_leave_them() {
    let machine = Machine::new();
    let [edge, again] = [(); 2].map(|()| event(&machine));
    let list = machine.record(RELAXED, |list| {
        machine.fill(list, 1, None, Some(&edge));
        machine.fill(list, 2, Some(&edge), Some(&again));
        for event in [&edge, &again] {
            list.append(CALL, Command::reset(event.clone()).unwrap()).unwrap();
        }
        machine.fill(list, 3, None, Some(&again));
    });
    for was_set in [false, true] {
        if was_set {
            edge.signal(CALL).unwrap();
        }
        machine.run(&list);
        assert_eq!([is_set(&edge), is_set(&again)], [false, true]);
    }
    assert_eq!(machine.work(), [Graph(0), Graph(0)]);
}

#[test]
fn resetting_its_edges_does_not_hold_up_a_graphs_next_run() {
    let machine = Machine::new();
    let edge = event(&machine);
    let list = machine.record(RELAXED, |list| {
        machine.fill(list, 1, None, Some(&edge));
        machine.fill(list, 2, Some(&edge), None);
        list.append(CALL, Command::reset(edge.clone()).unwrap()).unwrap();
    });
    machine.card.pause();
    let queue = machine.submit(&list);
    queue.execute(CALL, &[list.recording().unwrap()], None).unwrap();
    assert_eq!(machine.work(), [Graph(0), Graph(0)]);
    machine.card.resume();
}

#[test]
fn a_timed_command_stays_outside() {
    let machine = Machine::new();
    let timed = Event::new(CALL, &machine.context, EventKind { timed: true, counter_based: false });
    let list = machine.record(REUSED, |list| {
        for byte in 1..4 {
            machine.fill(list, byte, None, (byte == 3).then_some(&timed));
        }
    });
    machine.run(&list);
    assert_eq!(machine.work(), [Graph(0), Fill(3)]);
    assert_eq!(timed.timestamps(CALL).unwrap().map(|it| it.end - it.start), Some(1));
}
