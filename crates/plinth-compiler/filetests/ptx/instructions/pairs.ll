; Compute capability 8.0 adds pairs of halves, but not of bfloats. Nothing here allows fusing.
declare void @add_halves(ptr, ptr, ptr) "plinth.ptx"="add.f16x2"
declare void @add_bfloats(ptr, ptr, ptr) "plinth.ptx"="add.bf16x2"
declare i32 @dot(i32, i32, i32) "plinth.ptx"="dp4a.s32.s32"

define i32 @plinth.kernel(ptr %sum, ptr %a, ptr %b, i32 %x) {
  call void @add_halves(ptr %sum, ptr %a, ptr %b)
  call void @add_bfloats(ptr %sum, ptr %a, ptr %b)
  %dot = call i32 @dot(i32 %x, i32 %x, i32 0)
  ret i32 %dot
}

; ---- expected ----
define i32 @plinth.kernel(ptr %sum, ptr %a, ptr %b, i32 %x) {
  %1 = load i32, ptr %a, align 4
  %2 = load i32, ptr %b, align 4
  %result.i = call i32 asm "add.rn.f16x2 $0, $1, $2;", "=r,r,r"(i32 %1, i32 %2) #3
  store i32 %result.i, ptr %sum, align 4
  call void @add_bfloats(ptr %sum, ptr %a, ptr %b)
  %result.i1 = call i32 asm "dp4a.s32.s32 $0, $1, $2, $3;", "=r,r,r,r"(i32 %x, i32 %x, i32 0) #3
  ret i32 %result.i1
}
