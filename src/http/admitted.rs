//! A request whose token and options are good, and running its operation.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use axum::body::Bytes;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Version};
use axum::response::Response;
use givens_core::budget::Budget;
use givens_core::message::Voice;

use super::app::App;
use super::disconnect::{ClientSocket, ClientWatch};
use super::headers::COMMAND;
use super::problem::Problem;
use super::request_log::RequestLog;
use super::{headers, response, unpack};
use crate::pipeline::{BufferedReply, Limits, PreparedOperation, ReplyWriter, RunContext};
use crate::reply::{Tally, json};

pub(super) struct AdmittedRequest {
    pub(super) app: Arc<App>,
    pub(super) headers: HeaderMap,
    pub(super) log: Arc<RequestLog>,
    pub(super) voice: Voice,
    socket: Option<ClientSocket>,
    version: Version,
    operation: Box<dyn PreparedOperation>,
}

impl AdmittedRequest {
    pub(super) fn new(
        app: Arc<App>,
        mut parts: Parts,
        operation: Box<dyn PreparedOperation>,
        voice: Voice,
    ) -> Self {
        let (log, socket) =
            parts.extensions.remove().expect("the connection adds them to each request");
        Self { app, headers: parts.headers, log, voice, socket, version: parts.version, operation }
    }

    pub(super) fn watch_client(&self) -> Option<ClientWatch> {
        self.socket.as_ref()?.watch(self.version >= Version::HTTP_11)
    }

    /// Runs the operation into `writer`, as the request's headers ask.
    pub(super) fn run(
        &self,
        context: RunContext,
        writer: &mut dyn ReplyWriter,
    ) -> Result<Tally, Problem> {
        let is_command = self.headers.contains_key(COMMAND);
        let negotiate = &|offers: &[&'static str]| headers::negotiate(&self.headers, offers);
        let context = RunContext {
            negotiate,
            loaded_catalogue: self.app.catalogue.as_ref(),
            locates_faults: is_command,
            ..context
        };
        let tally = self.operation.run(&context, writer)?;
        if is_command {
            let mut footer = vec![b'\n'];
            json(&tally, &mut footer);
            _ = writer.write(footer);
        }
        Ok(tally)
    }

    /// The whole reply to a small body, made on this thread, unless that takes more than `steps`.
    pub(super) fn answer_within(
        &self,
        steps: i64,
        body: &Bytes,
        limits: Limits,
    ) -> Option<Result<Response, Problem>> {
        let mut files = match unpack::split(body.clone(), &self.headers) {
            Ok(files) if files.iter().any(|(_, file)| unpack::is_packed(&file.bytes)) => {
                return None;
            }
            Ok(files) => files,
            Err(rejection) => return Some(Err(rejection.into())),
        };
        files.take_json_parts();
        if files.may_need_child() {
            return None;
        }
        let (budget, mut reply) = (Budget::of_steps(steps), BufferedReply::default());
        let context = RunContext::new(&files, Limits { threads: 1, ..limits }, budget.clone());
        let outcome = catch_unwind(AssertUnwindSafe(|| self.run(context, &mut reply)));
        budget.poll().ok()?;
        Some(outcome.unwrap_or_else(|_| Err(Problem::internal())).map(|tally| {
            self.log.set_tally(tally);
            response::whole(reply, &self.headers, self.voice)
        }))
    }
}
