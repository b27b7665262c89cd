# LLVM up to 21 asks for an executable stack by leaving out .note.GNU-stack. Assembly that it has merely
# assembled asks for nothing.
only_on x86_64
cat >main.ll <<'EOF'
target triple = "x86_64-pc-linux-gnu"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
declare void @llvm.init.trampoline(ptr, ptr, ptr)
declare ptr @llvm.adjust.trampoline(ptr)
define internal i32 @inner(ptr nest %frame) {
  %value = load i32, ptr %frame
  ret i32 %value
}
define i32 @main() {
  %local = alloca i32
  %code = alloca [32 x i8], align 16
  store i32 7, ptr %local
  call void @llvm.init.trampoline(ptr %code, ptr @inner, ptr %local)
  %function = call ptr @llvm.adjust.trampoline(ptr %code)
  %result = call i32 %function()
  ret i32 %result
}
EOF
(cat main.ll && printf '%s\n' '!llvm.ident = !{!0}' '!0 = !{!"flang version 19.1.0"}') >signed.ll
clang-19 -fPIE -c main.ll -o usual.o
clang-19 -fPIE -fno-addrsig -c main.ll -o bare.o
clang-19 -fPIE -fno-integrated-as -c signed.ll -o through-gas.o
$STRIP --strip-unneeded usual.o -o stripped.o
$LD -r bare.o -o joined.o
for object in usual.o bare.o through-gas.o stripped.o joined.o; do
    $CC $object -o prog
    expect_status 7 run ./prog
done
$CC usual.o -Wl,-z,noexecstack -o prog
expect_match 'GNU_STACK.* RW ' $READELF -l prog

unlike_gnu_ld "it takes every missing note as a request"
empty_main
for heading in '' '.file "by-hand.S"'; do
    echo "$heading; .globl f; .type f, @function; f: ret; .size f, 1" >by-hand.S
    clang-19 -g -c by-hand.S
    $CC main.o by-hand.o -o prog
    expect_match 'GNU_STACK.* RW ' $READELF -l prog
done
