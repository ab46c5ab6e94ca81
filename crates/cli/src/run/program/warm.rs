//! Talks to an interpreter that forks a run for each case, which spares its start-up.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fmt, thread};

use anyhow::Context;

use crate::run::os::Group;
use crate::run::process::{self, Fresh, Process};

/// A server that takes longer than this over the solution's imports is given up.
const MOST_STARTUP: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub(super) struct Server {
    process: Fresh,
    requests: ChildStdin,
    /// The pid of each run, then its status.
    numbers: Receiver<i32>,
}

pub(super) struct Fork<'a> {
    server: &'a mut Server,
    group: Group,
}

/// The server is gone, which says nothing about the solution.
#[derive(Debug)]
pub(super) struct Died;

impl Server {
    pub(super) fn start(mut command: Command) -> anyhow::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = Fresh::start(command).context(Died)?;
        let (requests, replies) = process.group().take_pipes().context(Died)?;
        let lines = BufReader::new(replies).lines();
        let (sender, numbers) = mpsc::channel();
        thread::spawn(move || {
            lines
                .map_while(|line| line.ok()?.parse().ok())
                .try_for_each(|number| sender.send(number))
        });
        Ok(Self { process, requests, numbers })
    }

    /// Starts one run.
    pub(super) fn fork(&mut self) -> anyhow::Result<Fork<'_>> {
        self.requests.write_all(b"\n").context(Died)?;
        let pid = process::watch(self, |used| Ok((used.time > MOST_STARTUP).then_some(())))?;
        let group = Group::led_by(pid.ok().context(Died)?.try_into().context(Died)?);
        Ok(Fork { server: self, group: group.context(Died)? })
    }
}

/// What it "ends" with is the next number that it prints.
impl Process for Server {
    fn group(&mut self) -> &mut Group {
        self.process.group()
    }

    fn wait(&mut self, time: Duration) -> anyhow::Result<Option<i32>> {
        match self.numbers.recv_timeout(time) {
            Err(RecvTimeoutError::Timeout) => Ok(None),
            number => number.map(Some).context(Died),
        }
    }
}

impl Process for Fork<'_> {
    fn group(&mut self) -> &mut Group {
        &mut self.group
    }

    fn wait(&mut self, time: Duration) -> anyhow::Result<Option<i32>> {
        self.server.wait(time)
    }
}

impl fmt::Display for Died {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the warm interpreter ended")
    }
}
