; The first loop would be long and frees no array, so it loses its hint. The tree gains one.
define void @plinth.kernel(ptr %p) {
entry:
  br label %long
long:
  %k = phi i64 [ 0, %entry ], [ %next, %long ]
  %at = getelementptr i64, ptr %p, i64 %k
  store i64 %k, ptr %at
  %next = add i64 %k, 1
  %more = icmp ult i64 %next, 500
  br i1 %more, label %long, label %between, !llvm.loop !0
between:
  br label %tree
tree:
  %step = phi i32 [ 128, %between ], [ %half, %tree ]
  call void @plinth.barrier()
  %half = lshr i32 %step, 1
  %again = icmp ne i32 %half, 0
  br i1 %again, label %tree, label %done
done:
  ret void
}

declare void @plinth.barrier()

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.enable"}

; ---- expected ----
define void @plinth.kernel(ptr %p) {
entry:
  br label %long

long:
  %k = phi i64 [ 0, %entry ], [ %next, %long ]
  %at = getelementptr i64, ptr %p, i64 %k
  store i64 %k, ptr %at, align 4
  %next = add i64 %k, 1
  %more = icmp ult i64 %next, 500
  br i1 %more, label %long, label %between

between:
  br label %tree

tree:
  %step = phi i32 [ 128, %between ], [ %half, %tree ]
  call void @plinth.barrier()
  %half = lshr i32 %step, 1
  %again = icmp ne i32 %half, 0
  br i1 %again, label %tree, label %done, !llvm.loop !0

done:
  ret void
}
