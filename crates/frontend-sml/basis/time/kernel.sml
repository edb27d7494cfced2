(* internal: structure TimeKernel *)

structure TimeKernel =
struct
  (* Nanoseconds. Those within 146 years of zero are small and allocate nothing. *)
  datatype time = Time of IntInfKernel.int

  fun fromNanoseconds n = Time (IntInfKernel.fromInt64 n)
  fun toNanoseconds (Time n) = IntInfKernel.toInt64 n

  (* Nanoseconds to wait: none for a negative time, and at most those 146 years. *)
  fun toDelay (Time n) = if IntInfKernel.isNegative n then 0 else IntInfKernel.clamped n

  local
    val clockTimeGet =
      _import "wasi_snapshot_preview1" "clock_time_get" : int32 * int64 * int32 -> int32

    fun read clock =
      if clockTimeGet (clock, 1, 0) <> 0 then NONE
      else SOME (fromNanoseconds ((_prim "memory.load64" : int32 -> int64) 0))
  in
    (* WASI's clocks. A host need not have them all. *)
    fun wallClock () = read 0
    fun steadyClock () = read 1
    fun processorClock () = read 2
  end
end
