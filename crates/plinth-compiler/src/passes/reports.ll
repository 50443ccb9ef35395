; The kernels' side of the mailbox that plinth-mailbox describes. reports.rs appends the constants, and
; the back end defines @report.pause, @report.end_launch and @report.end_work_item.

; Gives 0, or -1 if the record would be too large.
define i32 @report.print(ptr addrspace(1) %mailbox, ptr addrspace(1) %claims, ptr %format, ptr %slots, i32 %slot_bytes) noinline cold {
entry:
  %count = lshr i32 %slot_bytes, 3
  %strings = call i64 @report.string_slots(ptr %format)
  %bytes = call i64 @report.write(ptr addrspace(1) null, i64 0, ptr %format, ptr %slots, i32 %count, i64 %strings)
  %most = load i64, ptr @max_record_bytes
  %too_large = icmp ugt i64 %bytes, %most
  br i1 %too_large, label %refuse, label %claim

claim:
  %claim_address = call ptr addrspace(1) @report.field(ptr addrspace(1) %claims, ptr @ring_claim_at)
  %start = atomicrmw add ptr addrspace(1) %claim_address, i64 %bytes syncscope("device") monotonic
  %end = add i64 %start, %bytes
  %ring_bytes = load i64, ptr @ring_bytes
  %consumed_address = call ptr addrspace(1) @report.field(ptr addrspace(1) %mailbox, ptr @consumed_at)
  br label %poll

  ; The record is written inside the loop, so that no thread waits for the rest of its warp while
  ; they wait for the host to consume its record.
poll:
  %consumed = load atomic i64, ptr addrspace(1) %consumed_address acquire, align 8
  %backlog = sub i64 %end, %consumed
  %has_room = icmp ule i64 %backlog, %ring_bytes
  %room = select i1 %has_room, i64 %bytes, i64 0
  %ring = call ptr addrspace(1) @report.field(ptr addrspace(1) %mailbox, ptr @ring_at)
  %offset = urem i64 %start, %ring_bytes
  %record = getelementptr i8, ptr addrspace(1) %ring, i64 %offset
  call i64 @report.write(ptr addrspace(1) %record, i64 %room, ptr %format, ptr %slots, i32 %count, i64 %strings)
  br i1 %has_room, label %done, label %wait

wait:
  call void @report.pause()
  br label %poll

done:
  ret i32 0

refuse:
  ret i32 -1
}

; The first work-item to fail reports it and ends the launch. The others must not end it sooner.
define void @report.fail(ptr addrspace(1) %mailbox, ptr addrspace(1) %claims, ptr %kernel, ptr %slots) noinline cold {
entry:
  %claim_address = call ptr addrspace(1) @report.field(ptr addrspace(1) %claims, ptr @assertion_claim_at)
  %taken = atomicrmw xchg ptr addrspace(1) %claim_address, i64 1 syncscope("device") monotonic
  %is_first = icmp eq i64 %taken, 0
  br i1 %is_first, label %report, label %leave

report:
  %record = call ptr addrspace(1) @report.field(ptr addrspace(1) %mailbox, ptr @assertion_at)
  %room = load i64, ptr @max_record_bytes
  call i64 @report.write(ptr addrspace(1) %record, i64 %room, ptr %kernel, ptr %slots, i32 7, i64 7)
  fence seq_cst
  call void @report.end_launch()
  ret void

leave:
  call void @report.end_work_item()
  ret void
}

define internal ptr addrspace(1) @report.field(ptr addrspace(1) %base, ptr %constant) alwaysinline {
  %offset = load i64, ptr %constant
  %field = getelementptr i8, ptr addrspace(1) %base, i64 %offset
  ret ptr addrspace(1) %field
}

; Gives the size of a record, and writes as much of it as fits in %room bytes. %strings has a bit for
; each slot that points to a string.
define internal i64 @report.write(ptr addrspace(1) %record, i64 %room, ptr %format, ptr %slots, i32 %count, i64 %strings) noinline {
entry:
  %writes = icmp ne i64 %room, 0
  %header_bytes = load i64, ptr @header_bytes
  %slot_count = zext i32 %count to i64
  %slot_bytes = shl i64 %slot_count, 3
  %format_start = add i64 %header_bytes, %slot_bytes
  %format_end = call i64 @report.copy(ptr addrspace(1) %record, i64 %room, i64 %format_start, ptr %format)
  br label %head

head:
  %index = phi i64 [ 0, %entry ], [ %next_index, %latch ]
  %end = phi i64 [ %format_end, %entry ], [ %next_end, %latch ]
  %left = phi i64 [ %strings, %entry ], [ %next_left, %latch ]
  %more = icmp ult i64 %index, %slot_count
  br i1 %more, label %slot, label %finish

slot:
  %source = getelementptr i64, ptr %slots, i64 %index
  %value = load i64, ptr %source
  %is_string = trunc i64 %left to i1
  %is_set = icmp ne i64 %value, 0
  %copies = and i1 %is_string, %is_set
  br i1 %copies, label %string, label %place

string:
  %text = inttoptr i64 %value to ptr
  %text_end = call i64 @report.copy(ptr addrspace(1) %record, i64 %room, i64 %end, ptr %text)
  br label %place

place:
  %word = phi i64 [ %value, %slot ], [ %end, %string ]
  %next_end = phi i64 [ %end, %slot ], [ %text_end, %string ]
  br i1 %writes, label %store, label %latch

store:
  %first = getelementptr i8, ptr addrspace(1) %record, i64 %header_bytes
  %target = getelementptr i64, ptr addrspace(1) %first, i64 %index
  store i64 %word, ptr addrspace(1) %target
  br label %latch

latch:
  %next_index = add i64 %index, 1
  %next_left = lshr i64 %left, 1
  br label %head

finish:
  %beyond = add i64 %end, 7
  %bytes = and i64 %beyond, -8
  br i1 %writes, label %publish, label %done

publish:
  %count_address = call ptr addrspace(1) @report.field(ptr addrspace(1) %record, ptr @slot_count_at)
  store i32 %count, ptr addrspace(1) %count_address
  %size = trunc i64 %room to i32
  store atomic i32 %size, ptr addrspace(1) %record release, align 4
  br label %done

done:
  ret i64 %bytes
}

; Copies a string to the offset %start, and gives the offset after its terminator. The record is
; zeroed already.
define internal i64 @report.copy(ptr addrspace(1) %record, i64 %room, i64 %start, ptr %text) noinline {
entry:
  %is_null = icmp eq ptr %text, null
  br i1 %is_null, label %done, label %head

head:
  %offset = phi i64 [ %start, %entry ], [ %next, %latch ]
  %source = phi ptr [ %text, %entry ], [ %next_source, %latch ]
  %byte = load i8, ptr %source
  %ends = icmp eq i8 %byte, 0
  br i1 %ends, label %done, label %body

body:
  %next = add i64 %offset, 1
  %fits = icmp ult i64 %next, %room
  br i1 %fits, label %store, label %latch

store:
  %target = getelementptr i8, ptr addrspace(1) %record, i64 %offset
  store i8 %byte, ptr addrspace(1) %target
  br label %latch

latch:
  %next_source = getelementptr i8, ptr %source, i64 1
  br label %head

done:
  %terminator = phi i64 [ %start, %entry ], [ %offset, %head ]
  %end = add i64 %terminator, 1
  ret i64 %end
}

; A bit for each of the first 64 slots that the format prints with %s.
define internal i64 @report.string_slots(ptr %format) {
entry:
  br label %text

text:
  %at = phi ptr [ %format, %entry ], [ %after, %plain ], [ %next, %field ], [ %next, %conversion ]
  %slot = phi i64 [ 0, %entry ], [ %slot, %plain ], [ %own_slot, %field ], [ %next_slot, %conversion ]
  %found = phi i64 [ 0, %entry ], [ %found, %plain ], [ %found, %field ], [ %now_found, %conversion ]
  %byte = load i8, ptr %at
  %after = getelementptr i8, ptr %at, i64 1
  switch i8 %byte, label %plain [ i8 0, label %done
                                  i8 37, label %field ]

plain:
  br label %text

  ; Between a percent sign and its conversion. %components is -1 unless the field is a vector.
field:
  %cursor = phi ptr [ %after, %text ], [ %next, %star ], [ %next, %vector ], [ %next, %modifier ]
  %own_slot = phi i64 [ %slot, %text ], [ %after_star, %star ], [ %own_slot, %vector ], [ %own_slot, %modifier ]
  %components = phi i64 [ -1, %text ], [ %components, %star ], [ 0, %vector ], [ %counted, %modifier ]
  %sign = load i8, ptr %cursor
  %next = getelementptr i8, ptr %cursor, i64 1
  %is_vector = icmp sge i64 %components, 0
  ; The cases are the end, then % * v, then the lengths h j l t z L.
  switch i8 %sign, label %other [ i8 0, label %done
                                  i8 37, label %text
                                  i8 42, label %star
                                  i8 118, label %vector
                                  i8 104, label %modifier
                                  i8 106, label %modifier
                                  i8 108, label %modifier
                                  i8 116, label %modifier
                                  i8 122, label %modifier
                                  i8 76, label %modifier ]

other:
  %is_letter = icmp uge i8 %sign, 65
  br i1 %is_letter, label %conversion, label %modifier

star:
  %after_star = add i64 %own_slot, 1
  br label %field

vector:
  br label %field

modifier:
  %code = zext i8 %sign to i64
  %digit = sub i64 %code, 48
  %is_digit = icmp ult i64 %digit, 10
  %counts = and i1 %is_digit, %is_vector
  %tens = mul i64 %components, 10
  %longer = add i64 %tens, %digit
  %counted = select i1 %counts, i64 %longer, i64 %components
  br label %field

conversion:
  %is_s = icmp eq i8 %sign, 115
  %has_bit = icmp ult i64 %own_slot, 64
  %marks = and i1 %is_s, %has_bit
  %own_bit = shl i64 1, %own_slot
  %bit = select i1 %marks, i64 %own_bit, i64 0
  %now_found = or i64 %found, %bit
  %taken = select i1 %is_vector, i64 %components, i64 1
  %next_slot = add i64 %own_slot, %taken
  br label %text

done:
  ret i64 %found
}

