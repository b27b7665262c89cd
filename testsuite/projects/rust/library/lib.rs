/// Gives -1 for a zero divisor, by way of a panic that unwinds within the library.
#[no_mangle]
pub extern "C" fn divide(dividend: i32, divisor: i32) -> i32 {
    std::panic::catch_unwind(|| dividend / divisor).unwrap_or(-1)
}

#[test]
fn survives_a_zero_divisor() {
    assert_eq!(divide(1, 0), -1);
}
