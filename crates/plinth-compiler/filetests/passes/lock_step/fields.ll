; Whichever structures two lanes have, one's second field is not the other's first.
declare i64 @plinth.local_id.x()
@s = addrspace(3) global [256 x i64] undef, align 8

define void @plinth.kernel(ptr %arguments) {
entry:
  %id = call i64 @plinth.local_id.x()
  %index = mul i64 %id, %id
  %first = getelementptr i64, ptr addrspace(3) @s, i64 %index
  %second = getelementptr i8, ptr addrspace(3) %first, i64 4
  store i32 1, ptr addrspace(3) %first, align 8
  %other = load i32, ptr addrspace(3) %second, align 4
  ret void
}

; ---- expected ----
; exchanges: false
define void @plinth.kernel(ptr %arguments) {
entry:
  %id = call i64 @plinth.local_id.x()
  %index = mul i64 %id, %id
  %first = getelementptr i64, ptr addrspace(3) @s, i64 %index
  %second = getelementptr i8, ptr addrspace(3) %first, i64 4
  store i32 1, ptr addrspace(3) %first, align 8
  %other = load i32, ptr addrspace(3) %second, align 4
  ret void
}
