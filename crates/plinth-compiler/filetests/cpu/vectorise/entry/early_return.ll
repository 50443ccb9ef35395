; Vectors that may return before a barrier each record their next region.
; group: 16 1 1
define void @plinth.kernel(ptr %p) {
entry:
  %id = call i64 @plinth.local_id.x()
  %low = icmp ult i64 %id, 8
  br i1 %low, label %body, label %end
body:
  call void @plinth.barrier()
  store i32 1, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @flags, i64 1)
  br label %end
end:
  ret void
}

@flags = internal addrspace(3) global [2 x i32] undef

declare i64 @plinth.local_id.x() speculatable memory(none)
declare void @plinth.barrier() convergent

; ---- expected ----
define void @plinth_entry(ptr align 8 dereferenceable(80) %launch, ptr %local, i32 %x_begin, i32 %x_end, i32 %y, i32 %z) #0 {
start:
  %flags = alloca [1032 x i8], align 64, !plinth.margins !0
  %0 = getelementptr inbounds i8, ptr %flags, i64 512
  %1 = addrspacecast ptr %0 to ptr addrspace(3)
  %2 = getelementptr i32, ptr addrspace(3) %1, i64 1
  %places = alloca [4 x i32], align 4
  %3 = zext i32 %x_begin to i64
  %4 = zext i32 %x_end to i64
  br label %for.group

for.group:
  %group = phi i64 [ %3, %start ], [ %11, %rounds.done ]
  call void @llvm.memset.p0.i64(ptr align 4 %places, i8 0, i64 16, i1 false)
  br label %round

round:
  br label %for.x

for.x:
  %vector.0 = phi i64 [ 0, %round ], [ %8, %next ]
  %again.0 = phi i1 [ false, %round ], [ %again.1, %next ]
  %x = phi i64 [ 0, %round ], [ %9, %next ]
  %5 = getelementptr inbounds i32, ptr %places, i64 %vector.0
  %6 = load i32, ptr %5, align 4
  switch i32 %6, label %next [
    i32 0, label %start1
    i32 1, label %resume
  ]

start1:
  %7 = icmp ult i64 %x, 8
  br i1 %7, label %body, label %exit

body:
  store i32 1, ptr %5, align 4
  br label %next

exit:
  store i32 2, ptr %5, align 4
  br label %next

resume:
  store i32 1, ptr addrspace(3) %2, align 4
  store i32 2, ptr %5, align 4
  br label %next

next:
  %again.1 = phi i1 [ %again.0, %for.x ], [ true, %body ], [ %again.0, %exit ], [ %again.0, %resume ]
  %8 = add nuw nsw i64 %vector.0, 1
  %9 = add nuw nsw i64 %x, 4
  %10 = icmp ult i64 %9, 16
  br i1 %10, label %for.x, label %done

done:
  br i1 %again.1, label %round, label %rounds.done

rounds.done:
  %11 = add nuw nsw i64 %group, 1
  %12 = icmp ult i64 %11, %4
  br i1 %12, label %for.group, label %done4

done4:
  ret void
}
