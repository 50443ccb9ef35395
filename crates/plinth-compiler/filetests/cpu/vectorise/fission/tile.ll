; group: 64
; isa: avx2
; width: 64
; One sum takes half the registers, so each gets a loop.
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
  %c1 = fmul float %x, %c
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
  br label %part

part:
  %0 = phi i64 [ 0, %entry ], [ %5, %part ]
  %1 = phi float [ 0.000000e+00, %entry ], [ %4, %part ]
  %2 = getelementptr float, ptr addrspace(3) %own, i64 %0
  %3 = load float, ptr addrspace(3) %2, align 4
  %4 = fadd float %1, %3
  %5 = add i64 %0, 1
  %6 = icmp ult i64 %5, 16
  br i1 %6, label %part, label %part.done

part.done:
  br label %part2

part2:
  %7 = phi i64 [ 0, %part.done ], [ %12, %part2 ]
  %8 = phi float [ 1.000000e+00, %part.done ], [ %11, %part2 ]
  %9 = getelementptr float, ptr addrspace(3) %own, i64 %7
  %10 = load float, ptr addrspace(3) %9, align 4
  %11 = fsub float %8, %10
  %12 = add i64 %7, 1
  %13 = icmp ult i64 %12, 16
  br i1 %13, label %part2, label %part.done1

part.done1:
  br label %loop

loop:
  %k = phi i64 [ 0, %part.done1 ], [ %next, %loop ]
  %c = phi float [ 2.000000e+00, %part.done1 ], [ %c1, %loop ]
  %at = getelementptr float, ptr addrspace(3) %own, i64 %k
  %x = load float, ptr addrspace(3) %at, align 4
  %c1 = fmul float %x, %c
  %next = add i64 %k, 1
  %more = icmp ult i64 %next, 16
  br i1 %more, label %loop, label %done

done:
  %a2 = phi float [ %4, %loop ]
  %b2 = phi float [ %11, %loop ]
  %c2 = phi float [ %c1, %loop ]
  call void @use(float %a2, float %b2, float %c2)
  ret void
}
