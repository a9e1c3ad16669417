//! A reply on its way from a job's thread to the connection.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use futures_util::stream;
use tokio::runtime::Handle;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{OwnedSemaphorePermit, mpsc};

use super::compression::Gzip;
use super::problem::Problem;
use crate::pipeline::{ReplyHead, ReplyWriter};

/// Pieces of a reply that may wait for a slow client before the job does.
const WAITING_PIECES: usize = 4;

/// What a job sends: a refusal; or a head, pieces and the end. A panic sends nothing more.
enum Message {
    Refused(Problem),
    Head(ReplyHead),
    Piece(Bytes),
    End,
}

/// The two ends of a reply. The writer waits for the reader for at most `max_blocked` in all.
pub(super) fn channel(compress: bool, max_blocked: Duration) -> (StreamWriter, StreamReader) {
    let (sender, receiver) = mpsc::channel(WAITING_PIECES);
    let writer = StreamWriter {
        sender,
        gzip: compress.then(Gzip::new),
        runtime: Handle::current(),
        blocked: Duration::ZERO,
        max_blocked,
        has_broken_off: false,
        held: None,
    };
    (writer, StreamReader(receiver))
}

/// The job's end.
pub(super) struct StreamWriter {
    sender: mpsc::Sender<Message>,
    gzip: Option<Gzip>,
    runtime: Handle,
    blocked: Duration,
    max_blocked: Duration,
    /// Once a piece is lost nothing more is sent, or the reply would look whole.
    has_broken_off: bool,
    held: Option<OwnedSemaphorePermit>,
}

impl StreamWriter {
    /// Resolves when the connection has let go of the reply.
    pub(super) fn closed(&self) -> impl Future<Output = ()> + use<> {
        let sender = self.sender.clone();
        async move { sender.closed().await }
    }

    /// Keeps `permit` until the reply begins, by when all files have been read.
    pub(super) fn hold_until_reply(&mut self, permit: OwnedSemaphorePermit) {
        self.held = Some(permit);
    }

    pub(super) fn finish(mut self, outcome: Result<(), Problem>) {
        if let Some(gzip) = self.gzip.take().filter(|_| outcome.is_ok()) {
            _ = self.send(Message::Piece(gzip.finish(&[]).into()));
        }
        _ = self.send(outcome.map_or_else(Message::Refused, |()| Message::End));
    }

    fn send(&mut self, message: Message) -> ControlFlow<()> {
        self.held = None;
        self.has_broken_off = self.has_broken_off
            || match self.sender.try_send(message) {
                Ok(()) => false,
                Err(TrySendError::Closed(_)) => true,
                Err(TrySendError::Full(message)) => {
                    let (started, left) =
                        (Instant::now(), self.max_blocked.saturating_sub(self.blocked));
                    let sent = self.runtime.block_on(self.sender.send_timeout(message, left));
                    self.blocked += started.elapsed();
                    sent.is_err()
                }
            };
        if self.has_broken_off { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl ReplyWriter for StreamWriter {
    fn begin(&mut self, head: ReplyHead) {
        _ = self.send(Message::Head(head));
    }

    fn write(&mut self, bytes: Vec<u8>) -> ControlFlow<()> {
        if bytes.is_empty() {
            return ControlFlow::Continue(());
        }
        let piece = match &mut self.gzip {
            Some(gzip) => gzip.piece(&bytes),
            None => bytes,
        };
        self.send(Message::Piece(piece.into()))
    }

    fn time_blocked(&self) -> Duration {
        self.blocked
    }
}

/// The connection's end.
pub(super) struct StreamReader(mpsc::Receiver<Message>);

impl StreamReader {
    /// Waits for the head. If the job stops short the body fails, so its last chunk is never sent.
    pub(super) async fn open(mut self) -> Result<(ReplyHead, Body), Problem> {
        let head = match self.0.recv().await {
            Some(Message::Head(head)) => head,
            Some(Message::Refused(problem)) => return Err(problem),
            _ => return Err(Problem::internal()),
        };
        let pieces = stream::poll_fn(move |context| {
            self.0.poll_recv(context).map(|message| match message {
                Some(Message::Piece(bytes)) => Some(Ok(bytes)),
                Some(Message::End) => None,
                _ => Some(Err(io::Error::other("the job stopped short"))),
            })
        });
        Ok((head, Body::from_stream(pieces)))
    }
}
