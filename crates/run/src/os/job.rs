//! Windows' job objects, which hold a process and all that it starts.
#![expect(unsafe_code, reason = "std offers none of these calls")]

use std::ffi::c_void;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
};

use crate::guard::Guard;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// std keeps the handle of a child's first thread to itself, so `ResumeThread` will not do.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// Windows kills its processes when it is closed, even if that is because we were killed.
#[derive(Debug)]
pub(super) struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[derive(Default)]
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; 32],
}

impl Job {
    pub(super) fn spawn(mut command: Command, guard: &Guard) -> io::Result<(Self, Child)> {
        let job = Self::new()?;
        // It must start nothing before it is in the job, and must not take Ctrl-C for a crash.
        let mut child =
            guard.spawn(command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP))?;
        // SAFETY: both handles are open.
        let is_running = unsafe {
            AssignProcessToJobObject(job.0.as_raw_handle(), child.as_raw_handle()) != 0
                && NtResumeProcess(child.as_raw_handle()) >= 0
        };
        if !is_running {
            let error = io::Error::last_os_error();
            return child.kill().and(Err(error));
        }
        Ok((job, child))
    }

    pub(super) fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    /// Of all that have been in it.
    pub(super) fn cpu(&self) -> Duration {
        // SAFETY: this is the structure of that class.
        let used: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            unsafe { self.query(JobObjectBasicAccountingInformation) };
        Duration::from_nanos((used.TotalUserTime + used.TotalKernelTime) as u64 * 100)
    }

    pub(super) fn resident_bytes(&self) -> u64 {
        // SAFETY: `Members` has the layout of that class's structure.
        let members: Members = unsafe { self.query(JobObjectBasicProcessIdList) };
        let processes = members.ids.iter().take(members.listed as usize).filter_map(|&id| {
            // SAFETY: it takes no pointer, and returns a new handle or null.
            unsafe { owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32)) }.ok()
        });
        processes.map(|process| memory(&process).WorkingSetSize as u64).sum()
    }

    fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null, and it returns a new handle or null.
        let job = unsafe { owned(CreateJobObjectW(null(), null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // Without the second, a crash waits for someone to close a dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        let limits = (&raw const limits).cast::<c_void>();
        // SAFETY: the pointer is to a live structure of that class and size.
        match unsafe { SetInformationJobObject(job.as_raw_handle(), class, limits, size) } {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(Self(job)),
        }
    }

    /// It is all zeros if the query fails.
    ///
    /// # Safety
    ///
    /// `T` must be the structure of the class.
    unsafe fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let (mut answer, size) = (T::default(), size_of::<T>() as u32);
        let place = (&raw mut answer).cast::<c_void>();
        // SAFETY: the pointer is to a live structure of that class and size.
        unsafe {
            QueryInformationJobObject(self.0.as_raw_handle(), class, place, size, null_mut())
        };
        answer
    }
}

/// It is all zeros if the query fails.
pub(super) fn memory(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the pointer is to a live structure of that size.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// # Safety
///
/// The handle must be null, or open with no other owner.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the caller has promised it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
