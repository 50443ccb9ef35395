; A 32-bit index times 8, as instcombine writes it: the mask leaves out bits that are 0 anyway.
define void @plinth.kernel(ptr %p) {
entry:
  %id = call i64 @plinth.global_id.x()
  %times8 = shl i64 %id, 3
  %truncated = and i64 %times8, 4294967288
  %coarser = and i64 %times8, 4294967280
  %a = getelementptr i32, ptr %p, i64 %truncated
  %b = getelementptr i32, ptr %p, i64 %coarser
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

declare i64 @plinth.global_id.x() speculatable memory(none)

; ---- expected ----
entry: lanes of entry
  %id: stride 1
  %times8: stride 8
  %truncated: stride 8, extended
  %coarser: varying
  %a: stride 32, extended
  %b: varying
