; The lane that holds the lock must get to release it, so each has a vector to itself.
define void @plinth.kernel(ptr %lock) {
entry:
  br label %wait
wait:
  %outcome = cmpxchg ptr %lock, i32 0, i32 1 acquire monotonic
  %taken = extractvalue { i32, i1 } %outcome, 1
  br i1 %taken, label %release, label %wait
release:
  store atomic i32 0, ptr %lock release, align 4
  ret void
}

; ---- expected ----
[(Sse2, 1), (Avx2, 1), (Avx512, 1)]
