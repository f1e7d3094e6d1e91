//! One cucumber runner, on a thread of its own, which is handed one case at a time.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use cucumber::event::{Scenario, Step};
use cucumber::runner::{Basic, Runner};
use cucumber::{gherkin, parser};
use futures::channel::mpsc;
use futures::{FutureExt, StreamExt};
use tokio::runtime::Handle;
use tokio::task::yield_now;

use super::events::{ANY_STEP, for_cucumber, of_a_scenario};
use super::guard::{Desk, guarded};
use super::panics::start_quietly;
use super::queue::Queue;
use crate::steps::GridWorld;

struct Worker {
    queue: Arc<Queue>,
    desk: Desk,
    to_runner: mpsc::UnboundedSender<parser::Result<gherkin::Feature>>,
    /// The cases whose end cucumber has yet to report.
    handed_over: RefCell<VecDeque<usize>>,
    has_started: Cell<bool>,
}

/// Returns when the queue is empty, or when a case that was abandoned ends after all.
pub fn work(queue: Arc<Queue>, desk: Desk) {
    let (to_runner, features) = mpsc::unbounded();
    let (handed_over, has_started) = Default::default();
    let worker = Rc::new(Worker { queue, desk, to_runner, handed_over, has_started });
    worker.hand_over_a_case();
    let (before, after, any) = (Rc::clone(&worker), Rc::clone(&worker), || ANY_STEP.clone());
    let runner = Basic::<GridWorld>::default()
        .given(any(), guarded)
        .when(any(), guarded)
        .then(any(), guarded)
        .max_concurrent_scenarios(1)
        .before(move |_, _, _, world| Rc::clone(&before).before(world).boxed_local())
        .after(move |_, _, _, _, world| Rc::clone(&after).after(world).boxed_local());
    let mut events = runner.run(features, Default::default()).fuse();
    Handle::current().block_on(async {
        // The runner swaps the panic hook when it is first polled, and has no scenario to report yet.
        drop(start_quietly(|| events.next().now_or_never()));
        worker.has_started.set(true);
        let mut passed_steps = 0;
        while let Some(Ok(event)) = events.next().await {
            match of_a_scenario(&event) {
                Some(
                    Scenario::Step(_, Step::Passed(..)) | Scenario::Background(_, Step::Passed(..)),
                ) => passed_steps += 1,
                Some(Scenario::Finished) => worker.confirm(std::mem::take(&mut passed_steps)),
                _ => {}
            }
        }
    });
}

impl Worker {
    fn hand_over_a_case(&self) {
        let Some(underway) = self.queue.begin() else { return self.to_runner.close_channel() };
        let (suite, index) = (&self.queue.suite, underway.index);
        let case = &suite.cases[index];
        self.desk.put(underway);
        self.handed_over.borrow_mut().push_back(index);
        self.to_runner
            .unbounded_send(Ok(for_cucumber(&suite.features[case.feature], &[case])))
            .ok();
    }

    async fn before(self: Rc<Self>, world: &mut GridWorld) {
        // No step may run inside `start_quietly`, where it would hold up the other workers.
        while !self.has_started.get() {
            yield_now().await;
        }
        self.desk.set_up(world);
    }

    async fn after(self: Rc<Self>, world: Option<&mut GridWorld>) {
        // The rest of the world is dropped here, so its memory is free before the next case begins.
        let evidence = world.map(std::mem::take).unwrap_or_default().evidence;
        match self.desk.take() {
            Some(underway) => {
                self.queue.end(underway, evidence);
                self.hand_over_a_case();
            }
            None => self.to_runner.close_channel(),
        }
        // The runner must read that case before this one ends: with none in hand, it would never yield.
        yield_now().await;
    }

    fn confirm(&self, passed_steps: usize) {
        if let Some(index) = self.handed_over.borrow_mut().pop_front() {
            self.queue.confirm(index, passed_steps);
        }
    }
}
