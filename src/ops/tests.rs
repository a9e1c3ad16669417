//! What a request over a socket cannot show reliably.

use std::ops::ControlFlow;
use std::time::Duration;

use givens_core::budget::Budget;
use givens_core::message::Voice;
use givens_core::testing::SAMPLE;
use givens_read::ReadLimits;

use super::validate;
use crate::compare::RequestFiles;
use crate::pipeline::{Limits, ReplyHead, ReplyWriter, RunContext};

const TIME_LIMIT: Duration = Duration::from_secs(2);

/// Takes the whole time limit over its first piece.
#[derive(Default)]
struct SlowClient(Duration);

impl ReplyWriter for SlowClient {
    fn begin(&mut self, _: ReplyHead) {}

    fn write(&mut self, _: Vec<u8>) -> ControlFlow<()> {
        std::thread::sleep(TIME_LIMIT - self.0);
        self.0 = TIME_LIMIT;
        ControlFlow::Continue(())
    }

    fn time_blocked(&self) -> Duration {
        self.0
    }
}

#[test]
fn waiting_for_a_slow_client_is_not_work() {
    let files = RequestFiles::of_body(format!("{SAMPLE}\n").repeat(600).into());
    let limits = Limits {
        input: ReadLimits::default(),
        request_time: Some(TIME_LIMIT),
        case_time: None,
        threads: 1,
    };
    let context = RunContext::new(&files, limits, Budget::unlimited());
    let operation =
        (validate::OPERATION.prepare)(&[("details".into(), "true".into())], Voice::default())
            .unwrap();
    let tally = operation.run(&context, &mut SlowClient::default()).unwrap();
    assert_eq!((tally.valid, tally.errors), (600, 0));
}
