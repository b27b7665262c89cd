use std::cell::Cell;
use std::thread;

thread_local!(static VALUE: Cell<i32> = Cell::new(macros::answer!()));

fn main() {
    let outcome = thread::spawn(|| {
        VALUE.with(|value| value.set(0));
        panic!("on purpose");
    })
    .join();
    let verdict = if outcome.is_err() { "caught" } else { "missed" };
    println!("{} {}", VALUE.with(Cell::get), verdict);
}
