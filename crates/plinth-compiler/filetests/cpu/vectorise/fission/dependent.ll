; group: 64
; isa: avx2
; width: 64
; The third sum needs the first, so the loop stays whole.
@tile = internal addrspace(3) global [256 x float] undef

define void @plinth.kernel(ptr %p) {
entry:
  %id = call i64 @plinth.local_id.x()
  %own = getelementptr float, ptr addrspace(3) @tile, i64 %id
  br label %loop
loop:
  %k = phi i64 [ 0, %entry ], [ %next, %loop ]
  %a = phi float [ 0.0, %entry ], [ %a1, %loop ]
  %b = phi float [ 1.0, %entry ], [ %b1, %loop ]
  %c = phi float [ 2.0, %entry ], [ %c1, %loop ]
  %at = getelementptr float, ptr addrspace(3) %own, i64 %k
  %x = load float, ptr addrspace(3) %at
  %a1 = fadd float %a, %x
  %b1 = fsub float %b, %x
  %c1 = fmul float %a1, %c
  %next = add i64 %k, 1
  %more = icmp ult i64 %next, 16
  br i1 %more, label %loop, label %done
done:
  %a2 = phi float [ %a1, %loop ]
  %b2 = phi float [ %b1, %loop ]
  %c2 = phi float [ %c1, %loop ]
  call void @use(float %a2, float %b2, float %c2)
  ret void
}

declare void @use(float, float, float)
declare i64 @plinth.local_id.x() speculatable memory(none)

; ---- expected ----
define void @plinth.kernel(ptr %p) {
entry:
  %id = call i64 @plinth.local_id.x()
  %own = getelementptr float, ptr addrspace(3) @tile, i64 %id
  br label %loop

loop:
  %k = phi i64 [ 0, %entry ], [ %next, %loop ]
  %a = phi float [ 0.000000e+00, %entry ], [ %a1, %loop ]
  %b = phi float [ 1.000000e+00, %entry ], [ %b1, %loop ]
  %c = phi float [ 2.000000e+00, %entry ], [ %c1, %loop ]
  %at = getelementptr float, ptr addrspace(3) %own, i64 %k
  %x = load float, ptr addrspace(3) %at, align 4
  %a1 = fadd float %a, %x
  %b1 = fsub float %b, %x
  %c1 = fmul float %a1, %c
  %next = add i64 %k, 1
  %more = icmp ult i64 %next, 16
  br i1 %more, label %loop, label %done

done:
  %a2 = phi float [ %a1, %loop ]
  %b2 = phi float [ %b1, %loop ]
  %c2 = phi float [ %c1, %loop ]
  call void @use(float %a2, float %b2, float %c2)
  ret void
}
