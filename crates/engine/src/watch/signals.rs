//! Gets a last word in before a stack overflow, an abort or a bad access ends the process. The
//! handlers that were there before, such as Rust's or a fuzzer's, then run as they would have.
//! Other systems do without, and only lose the note.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::sync::OnceLock;
use std::{mem, ptr};

const FATAL: [c_int; 4] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGABRT];
const STACK_BYTES: usize = 128 << 10;

struct Handlers {
    last_word: fn(),
    previous: [libc::sigaction; FATAL.len()],
}

static HANDLERS: OnceLock<Handlers> = OnceLock::new();

/// `last_word` runs in a signal handler, so it must neither allocate nor lock.
pub(super) fn guard_this_thread(last_word: fn()) {
    give_spare_stack();
    HANDLERS.get_or_init(|| {
        // SAFETY: all zeros is a valid `sigaction`, with an empty mask.
        let mut ours: libc::sigaction = unsafe { mem::zeroed() };
        let mut previous = [ours; FATAL.len()];
        ours.sa_sigaction = on_fatal as extern "C" fn(c_int) as libc::sighandler_t;
        ours.sa_flags = libc::SA_ONSTACK;
        for (signal, previous) in FATAL.into_iter().zip(&mut previous) {
            // SAFETY: both pointers are valid, and `on_fatal` is safe to run in a handler.
            unsafe { libc::sigaction(signal, &ours, previous) };
        }
        Handlers { last_word, previous }
    });
}

/// After an overflow, a handler needs another stack. Rust's threads have one; a fuzzer's has none.
fn give_spare_stack() {
    // SAFETY: all zeros is a valid `stack_t`.
    let mut stack: libc::stack_t = unsafe { mem::zeroed() };
    // SAFETY: the pointer is valid, and a null one changes nothing.
    unsafe { libc::sigaltstack(ptr::null(), &mut stack) };
    if stack.ss_flags & libc::SS_DISABLE != 0 {
        stack.ss_sp = vec![0_u8; STACK_BYTES].leak().as_mut_ptr().cast();
        (stack.ss_size, stack.ss_flags) = (STACK_BYTES, 0);
        // SAFETY: the memory is leaked, so it outlives the thread and has no other use.
        unsafe { libc::sigaltstack(&stack, ptr::null_mut()) };
    }
}

extern "C" fn on_fatal(signal: c_int) {
    // While another thread is still installing the handlers, a fault simply comes again.
    let Some(Handlers { last_word, previous }) = HANDLERS.get() else { return };
    last_word();
    for (signal, previous) in FATAL.into_iter().zip(previous) {
        // SAFETY: `previous` is what `sigaction` itself gave us.
        unsafe { libc::sigaction(signal, previous, ptr::null_mut()) };
    }
    // A fault comes again on return, with its address. An abort has to be sent again.
    if signal == libc::SIGABRT {
        // SAFETY: `raise` may be called in a handler.
        unsafe { libc::raise(signal) };
    }
}
