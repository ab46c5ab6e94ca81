//! Talks to a runtime that stays up between runs, which spares its start-up.
//!
//! It prints `0` when it is ready. Each line that it is sent holds a run's arguments, with a tab
//! before each. It runs the solution on the files `stdin`, `stdout` and `stderr`, and prints the
//! status, and then the run's CPU microseconds and peak bytes if it knows them. One that forks prints
//! the run's pid first. On any doubt, it exits.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fmt, thread};

use anyhow::Context;

use crate::guard::Guard;
use crate::os::{Ending, Group};
use crate::process::{self, Fresh, Process};
use crate::runner::Origin;

/// A server that takes longer than this over the solution's imports is given up.
const MAX_STARTUP: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub(super) struct Server {
    process: Fresh,
    requests: ChildStdin,
    replies: Receiver<Ending>,
}

pub(super) struct Run<'a> {
    server: &'a mut Server,
    /// None if it runs inside the server.
    fork: Option<Group>,
}

/// The server is gone, which says nothing about the solution.
#[derive(Debug)]
pub(super) struct Died;

impl Server {
    pub(super) fn start(mut command: Command, guard: &Guard) -> anyhow::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = Fresh::start(command, guard).context(Died)?;
        let (requests, replies) = process.group().take_pipes().context(Died)?;
        let lines = BufReader::new(replies).lines();
        let (sender, replies) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            lines.map_while(|line| reply(&line.ok()?)).try_for_each(|reply| sender.send(reply))
        })?;
        let mut server = Self { process, requests, replies };
        server.number()?;
        Ok(server)
    }

    pub(super) fn run(&mut self, origin: Origin, arguments: &[String]) -> anyhow::Result<Run<'_>> {
        let line: String = arguments.iter().flat_map(|word| ["\t", word]).chain(["\n"]).collect();
        self.requests.write_all(line.as_bytes()).context(Died)?;
        let fork = match origin == Origin::Forked {
            true => Some(Group::led_by(self.number()?.try_into().context(Died)?).context(Died)?),
            false => None,
        };
        Ok(Run { server: self, fork })
    }

    fn number(&mut self) -> anyhow::Result<i32> {
        // A quick reply spares a look at the process.
        if let Some(reply) = self.wait(Duration::from_millis(5))? {
            return Ok(reply.status);
        }
        let (number, _) = process::watch(self, |used| Ok((used.time > MAX_STARTUP).then_some(())))?;
        number.ok().context(Died)
    }
}

/// Whether the protocol can carry these.
pub(super) fn can_send(arguments: &[String]) -> bool {
    arguments.iter().all(|word| !word.contains(['\t', '\r', '\n']))
}

fn reply(line: &str) -> Option<Ending> {
    let mut words = line.split(' ');
    let status = words.next()?.parse().ok()?;
    let mut figure = || words.next().map_or(Some(0), |word| word.parse().ok());
    let (cpu, peak_bytes) = (Duration::from_micros(figure()?), figure()?);
    Some(Ending { status, cpu, peak_bytes, touched_bytes: 0 })
}

/// What it "ends" with is the next line that it prints.
impl Process for Server {
    fn group(&mut self) -> &mut Group {
        self.process.group()
    }

    fn wait(&mut self, time: Duration) -> anyhow::Result<Option<Ending>> {
        match self.replies.recv_timeout(time) {
            Err(RecvTimeoutError::Timeout) => Ok(None),
            reply => reply.map(Some).context(Died),
        }
    }

    fn has_past(&self) -> bool {
        true
    }
}

impl Process for Run<'_> {
    fn group(&mut self) -> &mut Group {
        self.fork.as_mut().unwrap_or(self.server.group())
    }

    fn wait(&mut self, time: Duration) -> anyhow::Result<Option<Ending>> {
        self.server.wait(time)
    }

    fn has_past(&self) -> bool {
        self.fork.is_none()
    }
}

impl fmt::Display for Died {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the warm runtime ended")
    }
}
