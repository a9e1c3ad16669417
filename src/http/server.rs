//! Starting the server's process: its log, its runtime and its port.

use std::io::{self, Write};

use tokio::net::{TcpListener, TcpSocket};

use super::app::App;
use super::log;
use super::log::log;
use super::routes::router;
use super::settings::Settings;
use super::shutdown::{serve_until, stop_signal};
use crate::compare::Catalogue;
use crate::ops::OPERATIONS;

/// Serves until SIGTERM or Ctrl-C.
pub(crate) fn serve(settings: Settings, catalogue: Option<Catalogue>) -> io::Result<()> {
    let (_log, dropped_lines) = log::start(settings.log);
    raise_file_limit();
    let threads = settings.threads();
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build()?;
    runtime.block_on(async {
        tokio::spawn(log::report_dropped_lines(dropped_lines));
        let stop = stop_signal()?;
        let listener = listen(&settings).map_err(|error| {
            io::Error::other(format!("cannot listen on {}: {error}", settings.listen))
        })?;
        let address = listener.local_addr()?;
        _ = writeln!(io::stdout(), "Givens is listening on http://{address}");
        log!(info, %address, threads, version = env!("CARGO_PKG_VERSION"), "listening");
        if let Some(catalogue) = &catalogue {
            log!(info, puzzles = catalogue.len, "catalogue read");
        }
        let app = App::new(settings, catalogue);
        serve_until(stop, listener, &app, router(&app, &OPERATIONS)).await;
        log!(info, "stopped");
        Ok(())
    })
}

fn listen(settings: &Settings) -> io::Result<TcpListener> {
    let socket =
        if settings.listen.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(settings.listen)?;
    socket.listen(1024)
}

/// The usual soft limit of 1,024 open files is below the default number of connections.
fn raise_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Nofile).maximum;
        _ = setrlimit(Nofile, Rlimit { current: maximum, maximum });
    }
}
